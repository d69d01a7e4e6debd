package main

import (
	"path"
	"slices"

	logs "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	iamtypes "github.com/aws/aws-sdk-go-v2/service/iam/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// clusters deletes services too, and AWS deletes their scaling targets with them.
func (s *sweep) clusters() {
	client := ecs.NewFromConfig(s.cfg)
	for _, page := range pages(s, ecs.NewListClustersPaginator(client, nil)) {
		for _, cluster := range page.ClusterArns {
			if !chosen("cluster", new(path.Base(cluster))) {
				continue
			}
			for _, page := range pages(s, ecs.NewListServicesPaginator(client, &ecs.ListServicesInput{Cluster: &cluster})) {
				for _, service := range page.ServiceArns {
					s.note(client.DeleteService(s.ctx, &ecs.DeleteServiceInput{Cluster: &cluster, Service: &service, Force: new(true)}))
				}
			}
			s.note(client.DeleteCluster(s.ctx, &ecs.DeleteClusterInput{Cluster: &cluster}))
		}
	}
}

func (s *sweep) taskDefinitions() {
	client := ecs.NewFromConfig(s.cfg)
	for _, page := range pages(s, ecs.NewListTaskDefinitionsPaginator(client, nil)) {
		for _, revision := range page.TaskDefinitionArns {
			if chosen("task definition", new(path.Base(revision))) {
				s.note(client.DeregisterTaskDefinition(s.ctx, &ecs.DeregisterTaskDefinitionInput{TaskDefinition: &revision}))
			}
		}
	}
}

// loadBalancers deletes target groups too. Listeners and rules go with their load balancer.
func (s *sweep) loadBalancers() {
	client := elb.NewFromConfig(s.cfg)
	for _, page := range pages(s, elb.NewDescribeLoadBalancersPaginator(client, nil)) {
		for _, lb := range page.LoadBalancers {
			if chosen("load balancer", lb.LoadBalancerName) {
				s.note(client.DeleteLoadBalancer(s.ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: lb.LoadBalancerArn}))
			}
		}
	}
	for _, page := range pages(s, elb.NewDescribeTargetGroupsPaginator(client, nil)) {
		for _, group := range page.TargetGroups {
			if chosen("target group", group.TargetGroupName) {
				s.note(client.DeleteTargetGroup(s.ctx, &elb.DeleteTargetGroupInput{TargetGroupArn: group.TargetGroupArn}))
			}
		}
	}
}

func (s *sweep) logGroups() {
	client := logs.NewFromConfig(s.cfg)
	for _, page := range pages(s, logs.NewDescribeLogGroupsPaginator(client, nil)) {
		for _, group := range page.LogGroups {
			if chosen("log group", group.LogGroupName) {
				s.note(client.DeleteLogGroup(s.ctx, &logs.DeleteLogGroupInput{LogGroupName: group.LogGroupName}))
			}
		}
	}
}

// roles deletes managed policies too.
func (s *sweep) roles() {
	client := iam.NewFromConfig(s.cfg)
	for _, page := range pages(s, iam.NewListRolesPaginator(client, nil)) {
		for _, role := range page.Roles {
			if chosen("role", role.RoleName) {
				s.role(client, role.RoleName)
			}
		}
	}
	for _, page := range pages(s, iam.NewListPoliciesPaginator(client, &iam.ListPoliciesInput{Scope: iamtypes.PolicyScopeTypeLocal})) {
		for _, policy := range page.Policies {
			if chosen("policy", policy.PolicyName) {
				s.policy(client, policy.Arn)
			}
		}
	}
}

func (s *sweep) role(client *iam.Client, name *string) {
	for _, page := range pages(s, iam.NewListRolePoliciesPaginator(client, &iam.ListRolePoliciesInput{RoleName: name})) {
		for _, policy := range page.PolicyNames {
			s.note(client.DeleteRolePolicy(s.ctx, &iam.DeleteRolePolicyInput{RoleName: name, PolicyName: &policy}))
		}
	}
	for _, page := range pages(s, iam.NewListAttachedRolePoliciesPaginator(client, &iam.ListAttachedRolePoliciesInput{RoleName: name})) {
		for _, policy := range page.AttachedPolicies {
			s.note(client.DetachRolePolicy(s.ctx, &iam.DetachRolePolicyInput{RoleName: name, PolicyArn: policy.PolicyArn}))
		}
	}
	s.note(client.DeleteRole(s.ctx, &iam.DeleteRoleInput{RoleName: name}))
}

func (s *sweep) policy(client *iam.Client, arn *string) {
	for _, page := range pages(s, iam.NewListPolicyVersionsPaginator(client, &iam.ListPolicyVersionsInput{PolicyArn: arn})) {
		for _, version := range page.Versions {
			if !version.IsDefaultVersion {
				s.note(client.DeletePolicyVersion(s.ctx, &iam.DeletePolicyVersionInput{PolicyArn: arn, VersionId: version.VersionId}))
			}
		}
	}
	s.note(client.DeletePolicy(s.ctx, &iam.DeletePolicyInput{PolicyArn: arn}))
}

func (s *sweep) buckets() {
	client := s3.NewFromConfig(s.cfg, func(o *s3.Options) { o.UsePathStyle = true })
	for _, page := range pages(s, s3.NewListBucketsPaginator(client, &s3.ListBucketsInput{BucketRegion: &s.cfg.Region})) {
		for _, bucket := range page.Buckets {
			if chosen("bucket", bucket.Name) {
				s.note(nil, acctest.EmptyBucket(s.ctx, client, *bucket.Name))
				s.note(client.DeleteBucket(s.ctx, &s3.DeleteBucketInput{Bucket: bucket.Name}))
			}
		}
	}
}

func (s *sweep) networks() {
	client := ec2.NewFromConfig(s.cfg)
	for _, page := range pages(s, ec2.NewDescribeVpcsPaginator(client, nil)) {
		for _, vpc := range page.Vpcs {
			if slices.ContainsFunc(vpc.Tags, func(tag ec2types.Tag) bool { return *tag.Key == "Name" && chosen("VPC", tag.Value) }) {
				s.network(client, vpc.VpcId)
			}
		}
	}
}

func (s *sweep) network(client *ec2.Client, vpc *string) {
	in := func(filter string) []ec2types.Filter {
		return []ec2types.Filter{{Name: &filter, Values: []string{*vpc}}}
	}
	var groups []ec2types.SecurityGroup
	for _, page := range pages(s, ec2.NewDescribeSecurityGroupsPaginator(client, &ec2.DescribeSecurityGroupsInput{Filters: in("vpc-id")})) {
		groups = append(groups, page.SecurityGroups...)
	}
	// Rules go first, because one may refer to another group.
	for _, group := range groups {
		if len(group.IpPermissions) > 0 {
			s.note(client.RevokeSecurityGroupIngress(s.ctx, &ec2.RevokeSecurityGroupIngressInput{GroupId: group.GroupId, IpPermissions: group.IpPermissions}))
		}
		if len(group.IpPermissionsEgress) > 0 {
			s.note(client.RevokeSecurityGroupEgress(s.ctx, &ec2.RevokeSecurityGroupEgressInput{GroupId: group.GroupId, IpPermissions: group.IpPermissionsEgress}))
		}
	}
	for _, group := range groups {
		if *group.GroupName != "default" {
			s.note(client.DeleteSecurityGroup(s.ctx, &ec2.DeleteSecurityGroupInput{GroupId: group.GroupId}))
		}
	}
	for _, page := range pages(s, ec2.NewDescribeSubnetsPaginator(client, &ec2.DescribeSubnetsInput{Filters: in("vpc-id")})) {
		for _, subnet := range page.Subnets {
			s.note(client.DeleteSubnet(s.ctx, &ec2.DeleteSubnetInput{SubnetId: subnet.SubnetId}))
		}
	}
	for _, page := range pages(s, ec2.NewDescribeInternetGatewaysPaginator(client, &ec2.DescribeInternetGatewaysInput{Filters: in("attachment.vpc-id")})) {
		for _, gateway := range page.InternetGateways {
			s.note(client.DetachInternetGateway(s.ctx, &ec2.DetachInternetGatewayInput{InternetGatewayId: gateway.InternetGatewayId, VpcId: vpc}))
			s.note(client.DeleteInternetGateway(s.ctx, &ec2.DeleteInternetGatewayInput{InternetGatewayId: gateway.InternetGatewayId}))
		}
	}
	s.note(client.DeleteVpc(s.ctx, &ec2.DeleteVpcInput{VpcId: vpc}))
}
