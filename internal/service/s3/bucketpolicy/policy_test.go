package bucketpolicy_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func grantTo(user string) block.Block {
	return block.Block{"bucket": "case", "policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject",
		"Resource": "arn:aws:s3:::case/*", "Principal": {"AWS": "111122223333", "CanonicalUser": "` + user + `"}}]}`}
}

func TestRewrittenCanonicalUserIsNoDriftButAnotherUserIs(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: names.S3BucketPolicy}
		tfsim.Converges(t, w, r, grantTo("79a59df9"))
		first, _ := w.Fake.BucketPolicy("case")

		w.Fake.Inject(fakeaws.Fault{Operation: "GetBucketPolicy", Times: 3, Effect: fakeaws.Reply(200, first)})
		p := tfsim.Converges(t, w, r, grantTo("0b8c2e11"))
		if len(p.Warnings) > 0 {
			t.Errorf("warned: %q", p.Warnings)
		}

		w.Fake.PlantBucketPolicy("case", first)
		tfsim.OK(t, p.Refresh(r))
		tfsim.Fails(t, p.Settled(r, grantTo("0b8c2e11")), "not empty")
	})
}

func TestBucketMustBeAName(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for _, bucket := range []string{"case/path", "s3://case", "case/", "arn:aws:s3:::case"} {
			_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: names.S3BucketPolicy}, tfsim.With(grantTo("a"), block.Block{"bucket": bucket}))
			tfsim.Fails(t, err, "Invalid bucket")
		}
	})
}
