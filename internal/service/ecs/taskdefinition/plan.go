package taskdefinition

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const (
	docker = "volume.docker_volume_configuration."
	efs    = "volume.efs_volume_configuration."
)

var rules = plan.Rules{
	containers:         {Secrets: containerSecrets},
	"cpu":              {Same: sameAmount(ecs.CPUUnits), KeepSpelling: true},
	"memory":           {Same: sameAmount(ecs.MemoryMiB), KeepSpelling: true},
	"runtime_platform": {Off: plan.Blank, KeepSpelling: true},

	"volume":                     {Key: "name"},
	"volume.configure_at_launch": {Fills: false},
	docker + "driver":            {Fills: "local"},
	docker + "scope":             {Fills: "task"},
	efs + "authorization_config": {KeepSpelling: true, Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Is(b["access_point_id"], ""), plan.Is(b["iam"], "", "DISABLED"))
	}},
	efs + "authorization_config.iam":                     {Same: plan.SameOrDefault("DISABLED"), KeepSpelling: true},
	efs + "root_directory":                               {Same: plan.SameOrDefault("/")},
	efs + "transit_encryption":                           {Same: plan.SameOrDefault("DISABLED"), KeepSpelling: true},
	"volume.s3files_volume_configuration.root_directory": {Same: plan.SameOrDefault("/")},
}

func containerSecrets(document any) []string {
	definitions, _ := decodeContainers(block.As[string](document)) // One that cannot be read is never sent.
	return ecs.ContainerSecrets(definitions)
}

func sameAmount(read func(string) (float64, bool)) func(prior, next any) bool {
	return func(prior, next any) bool {
		a, readA := read(block.As[string](prior))
		b, readB := read(block.As[string](next))
		return readA && readB && a == b
	}
}

func adjust(_ context.Context, p *resource.Planning) {
	if p.Creating() {
		planLateDeregistration(p)
		return
	}
	// No rule can compare the containers, because AWS's default for a port depends on the network mode.
	mode := types.NetworkMode(p.Prior.String("network_mode"))
	p.Keep(containers, plan.Known(sameContainers(p.Prior.String(containers), p.Desired.String(containers), mode)))
}

func check(p *resource.Planning) error {
	if p.Changed(containers) != plan.Yes || block.IsUnknown(p.Desired[containers]) {
		return nil
	}
	warnings, faults := checkContainers(p.Desired.String(containers))
	if len(warnings) > 0 {
		p.Warn(containers, "Part of container_definitions is not sent", "%s", strings.Join(warnings, "\n"))
	}
	if len(faults) > 0 {
		return block.Path{containers}.Problem("Invalid container definitions", "%s", strings.Join(faults, "\n"))
	}
	return nil
}
