package certificate_test

import (
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestChoice(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		plant := func(age time.Duration, c fakeaws.Certificate) string {
			c.Domain, c.Since = "shop.example.com", time.Now().Add(-age)
			return w.Fake.PlantCertificate(acctest.Region, c)
		}
		old := plant(3*time.Hour, fakeaws.Certificate{Tags: map[string]string{"team": "web"}})
		newest := plant(time.Hour, fakeaws.Certificate{})
		imported := plant(2*time.Hour, fakeaws.Certificate{Type: "IMPORTED"})
		elliptic := plant(0, fakeaws.Certificate{KeyAlgorithm: "EC_prime256v1"})
		pending := plant(0, fakeaws.Certificate{Status: "PENDING_VALIDATION"})
		w.Fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 2 })
		read := func(arguments block.Block) (block.Block, error) {
			return w.Provider(t, nil).ReadData("aws_acm_certificate", tfsim.With(block.Block{"domain": "shop.example.com"}, arguments))
		}

		for want, arguments := range map[string]block.Block{
			old: {"domain": nil, "tags": map[string]string{"team": "web"}}, newest: {"most_recent": true}, imported: {"types": []string{"IMPORTED"}},
			elliptic: {"key_types": []string{"EC_prime256v1"}}, pending: {"statuses": []string{"PENDING_VALIDATION"}},
		} {
			found, err := read(arguments)
			if tfsim.OK(t, err); found["arn"] != want || (found.String("certificate") == "") != (want == pending) {
				t.Errorf("%v found %v, want %s", arguments, found, want)
			}
		}
		for want, arguments := range map[string]block.Block{
			"3 certificates match": nil, "needs key_types": {"domain": "other.example.com"},
			"differ in status": {"most_recent": true, "statuses": []string{"ISSUED", "PENDING_VALIDATION"}},
		} {
			_, err := read(arguments)
			tfsim.Fails(t, err, want)
		}
	})
}

func TestACertificateThatIsListedLateIsFound(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.FailFor(w, "ListCertificates", 50*time.Second, fakeaws.Reply(200, `{"CertificateSummaryList": []}`))
		found, err := w.Provider(t, nil).ReadData("aws_acm_certificate", block.Block{"domain": acctest.Domain})
		if tfsim.OK(t, err); found["status"] != "ISSUED" {
			t.Errorf("found %v", found)
		}
	})
}
