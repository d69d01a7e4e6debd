package zone_test

import (
	"path"
	"testing"

	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestTagsPickAZone(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		client, p := api.NewFromConfig(w.Config), w.Provider(t, nil)
		twin, err := client.CreateHostedZone(t.Context(), &api.CreateHostedZoneInput{Name: new(acctest.Domain), CallerReference: new("twin")})
		tfsim.OK(t, err)
		_, err = client.ChangeTagsForResource(t.Context(), &api.ChangeTagsForResourceInput{
			ResourceId: new(path.Base(*twin.HostedZone.Id)), ResourceType: types.TagResourceTypeHostedzone,
			AddTags: []types.Tag{{Key: new("stage"), Value: new("live")}, {Key: new("team"), Value: new("web")}},
		})
		tfsim.OK(t, err)
		w.Fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 1 })

		_, err = p.ReadData("aws_route53_zone", block.Block{"name": acctest.Domain})
		tfsim.Fails(t, err, "2 objects match")
		_, err = p.ReadData("aws_route53_zone", block.Block{"tags": map[string]string{"stage": "test"}})
		tfsim.Fails(t, err, "nothing matches", "private_zone = true")
		found, err := p.ReadData("aws_route53_zone", block.Block{"tags": map[string]string{"stage": "live"}})
		if tfsim.OK(t, err); found["caller_reference"] != "twin" || len(found.Map("tags")) != 2 {
			t.Errorf("found %v", found)
		}
	})
}

func TestAModuleMayPassBothTheIDAndTheName(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p := w.Provider(t, nil)
		for _, config := range []block.Block{{"zone_id": "", "name": acctest.Domain}, {"zone_id": w.ZoneID, "name": ""}, {"zone_id": w.ZoneID, "name": acctest.Domain + "."}} {
			found, err := p.ReadData("aws_route53_zone", config)
			if tfsim.OK(t, err); found["zone_id"] != w.ZoneID || found["name"] != acctest.Domain {
				t.Errorf("%v found %v", config, found)
			}
		}
		_, err := p.ReadData("aws_route53_zone", block.Block{"zone_id": w.ZoneID, "name": "example.net"})
		tfsim.Fails(t, err, "different zones")
	})
}
