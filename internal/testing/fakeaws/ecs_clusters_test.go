package fakeaws_test

import (
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func TestClusterLifeCycle(t *testing.T) {
	w := newWorld(t)
	remove := func() error { return errorOf(w.post(fakeaws.ECS, "DeleteCluster", `{"cluster":"case"}`)) }
	wantJSON(t, must(w.post(fakeaws.ECS, "DescribeClusters", `{"clusters":["case"]}`)), `"settings":[]`)
	wantJSON(t, must(w.post(fakeaws.ECS, "DescribeClusters", `{"clusters":["case"],"include":["SETTINGS"]}`)), `"value":"disabled"`)

	w.PlantContainerInstances(acctest.Region, "case", 1)
	wantRefusal(t, remove(), "ClusterContainsContainerInstancesException")
	w.PlantContainerInstances(acctest.Region, "case", 0)
	w.Configure(func(s *fakeaws.Settings) { s.DrainingPolls = 1 })
	w.createService(nil)
	wantRefusal(t, remove(), "ClusterContainsServicesException")
	must(w.post(fakeaws.ECS, "DeleteService", `{"cluster":"case","service":"web","force":true}`))
	wantRefusal(t, remove(), "ClusterContainsTasksException")
	w.describeService()
	wantEqual(t, "deleting it once empty", remove(), nil)
	wantJSON(t, must(w.post(fakeaws.ECS, "DescribeClusters", `{"clusters":["case"]}`)), `"status":"INACTIVE"`)
}

func TestTaskDefinitions(t *testing.T) {
	w := newWorld(t)
	register := func(container string) (fakeaws.Object, error) {
		return w.post(fakeaws.ECS, "RegisterTaskDefinition", `{"family":"case","networkMode":"awsvpc","cpu":"1 vCPU","memory":"2GB","containerDefinitions":[{"name":"web","image":"web",%s}]}`, container)
	}
	registered := must(register(`"environment":[{"name":"A"},{"name":"B"}],"portMappings":[{"containerPort":80}]`))
	wantJSON(t, registered, `"environment":[{"name":"B"},{"name":"A"}],"essential":true,"image":"web","mountPoints":[]`)
	wantJSON(t, registered, `{"containerPort":80,"hostPort":80,"protocol":"tcp"}`)
	wantJSON(t, registered, `"cpu":"1024","family":"case","memory":"2048"`)
	for want, container := range map[string]string{
		"one essential":    `"essential":false`,
		"must match":       `"portMappings":[{"containerPort":80,"hostPort":81}]`,
		"Unknown volume":   `"mountPoints":[{"sourceVolume":"none"}]`,
		"executionRoleArn": `"secrets":[{"name":"A","valueFrom":"a"}]`,
	} {
		wantRefusal(t, errorOf(register(container)), want)
	}

	must(w.post(fakeaws.ECS, "DeregisterTaskDefinition", `{"taskDefinition":"case:2"}`))
	wantJSON(t, must(w.post(fakeaws.ECS, "DescribeTaskDefinition", `{"taskDefinition":"case"}`)), `"revision":1`)
	w.Configure(func(s *fakeaws.Settings) { s.RegistrationTime = time.Hour })
	wantRefusal(t, errorOf(register(`"cpu":1`)), "Too many concurrent attempts")
}
