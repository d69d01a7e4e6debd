package preflight_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestFargateSizes(t *testing.T) {
	inShop(t, "", func(t *testing.T, s *shop) {
		for _, size := range []struct {
			cpu, memory any
			want        verdict
		}{
			{"256", "2048", ""},
			{"1 vCPU", "2 GB", ""},
			{".25vcpu", "0.5GB", ""},
			{"8192", "20480", ""},
			{"32768", "65536", ""},
			{"16 vCPU", "240 GB", ""},
			{block.Unknown, "7", ""},
			{"256", block.Unknown, ""},
			{"256", "4096", "error…memory is 4096…512, 1024 or 2048"},
			{"256", "1536", "error…512, 1024 or 2048"},
			{"1 vCPU", "1 GB", "error…2048 to 8192"},
			{"8192", "17408", "error…steps of 4096"},
			{"300", block.Unknown, "error…cpu is 300…256, 512"},
			{nil, "512", "error…cpu is required"},
			{"256", nil, "error…memory is required"},
		} {
			size.want.check(t, s.plan(changed(s.revision, object{"cpu": size.cpu, "memory": size.memory})))
		}
	})
}

func TestWhatAWSRefusesIsAnError(t *testing.T) {
	inShop(t, "", func(t *testing.T, s *shop) {
		side := func(changes object) object { return tfsim.With(object{"name": "side", "image": "side"}, changes) }
		onEC2 := func(c tfsim.Change, changes object) tfsim.Change {
			return changed(changed(c, object{"requires_compatibilities": nil}), changes)
		}
		mounting := s.running(s.web(object{"mountPoints": list{object{"sourceVolume": "data", "containerPath": "/data"}}}))
		noRole := object{"execution_role_arn": nil}
		for _, c := range []struct {
			tfsim.Change
			want verdict
		}{
			{changed(s.revision, object{"network_mode": "bridge"}), `error…network_mode is bridge…"awsvpc"`},
			{changed(s.revision, object{"network_mode": nil, "family": "next"}), "error…network_mode is left out"},
			{changed(s.revision, object{"network_mode": block.Unknown}), ""},
			{changed(s.revision, object{"ipc_mode": "host"}), "error…ipc_mode"},
			{changed(s.revision, object{"volume": list{object{"name": "data", "host_path": "/data"}}}), "error…host_path"},
			{changed(s.revision, noRole), `error…execution_role_arn is required…"web" has secrets`},
			{changed(s.running(side(object{"logConfiguration": awslogs(nil)})), noRole), "error…execution_role_arn…awslogs"},
			{onEC2(s.running(side(object{"logConfiguration": awslogs(nil)})), noRole), ""},
			{changed(s.revision, object{"execution_role_arn": block.Unknown}), ""},
			{s.running(s.web(object{"essential": false})), "error…No container is essential"},
			{s.running(s.web(nil), side(object{"name": "web"})), `error…"web"`},
			{s.running(s.web(object{"dependsOn": list{object{"containerName": "init", "condition": "START"}}}), side(nil)), `error…"init" in dependsOn…side`},
			{s.running(s.web(object{"dependsOn": list{object{"containerName": "side", "condition": "START"}}}), side(nil)), ""},
			{s.running(s.web(object{"volumesFrom": list{object{"sourceContainer": "init"}}})), "error…volumesFrom"},
			{s.running(s.web(object{"cpu": 200}), side(object{"cpu": 100})), "error…300 CPU units…256"},
			{s.running(s.web(object{"memory": 400}), side(object{"memoryReservation": 200})), "error…600 MiB…512"},
			{s.running(s.web(object{"memory": 512, "memoryReservation": 256}), side(object{"memory": 512, "memoryReservation": 256})), ""},
			{s.running(s.web(object{"memory": 128, "memoryReservation": 256})), "error…memoryReservation above"},
			{onEC2(s.running(side(nil)), object{"memory": nil}), "error…has no memory"},
			{mounting, `error…mounts the volume "data"`},
			{changed(mounting, object{"volume": list{object{"name": "data"}}}), ""},
			{changed(mounting, object{"volume": block.Unknown}), ""},
			{s.running(s.web(object{"portMappings": list{object{"containerPort": 8080, "hostPort": 80}}})), "error…hostPort 80"},
			{s.running(s.web(object{"privileged": true})), "error…privileged"},
			{s.running(s.web(object{"healthCheck": object{"command": list{"CMD", "hunter2"}, "interval": 1}})), "error…healthCheck.interval…5 to 300"},
			{s.running(s.web(object{"logConfiguration": awslogs(object{"awslogs-stream-prefix": ""})})), "error…awslogs-stream-prefix"},
		} {
			c.want.check(t, s.plan(c.Change))
		}
	})
}
