package tfsim

import "github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"

// These are the smallest configurations of the four core types that the fixtures allow.

func Service(w *World) block.Block {
	return block.Block{"name": "web", "cluster": "case", "task_definition": w.TaskDefinition}
}

func Balancer(w *World) block.Block {
	return With(block.Block{"name_prefix": "web-"}, block.Block{"subnets": w.SubnetIDs[:2]})
}

func BucketPolicy(action string) block.Block {
	return block.Block{"bucket": "case", "policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["` + action +
		`"], "Principal": {"AWS": "111122223333"}, "Resource": "arn:aws:s3:::case/*"}]}`}
}

func RolePolicy(action string) block.Block {
	return block.Block{"role": "case", "name": "inline", "policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["` + action + `"], "Resource": "*"}]}`}
}
