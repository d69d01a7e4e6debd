package repository_test

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"testing"
	"time"

	api "github.com/aws/aws-sdk-go-v2/service/ecr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const repository = "aws_ecr_repository"

func push(t *testing.T, w *tfsim.World, tag string) {
	t.Helper()
	_, err := api.NewFromConfig(w.Config).PutImage(t.Context(), &api.PutImageInput{RepositoryName: new("web"), ImageTag: &tag, ImageManifest: new(`{"tag":"` + tag + `"}`)})
	tfsim.OK(t, err)
}

func TestImagesAreDeletedOnlyUnderForceDelete(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, repository, block.Block{"name": "web"})
		push(t, w, "v1")
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "still contains images", "apply force_delete = true")
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, block.Block{"name": "other", "force_delete": true}), "still contains images")
		tfsim.Converges(t, w, r, block.Block{"name": "web", "force_delete": true})
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, block.Block{"name": "other"}), "still contains images")
		tfsim.Converges(t, w, r, block.Block{"name": "other", "force_delete": true})
	})
}

func TestNoSpellingOfTheKeyReplacesARepository(t *testing.T) {
	for _, key := range []any{nil, "alias/aws/ecr", "0ec40000-0000-4000-8000-000000000001"} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			config := block.Block{"name": "web", "encryption_configuration": []block.Block{{"encryption_type": "KMS", "kms_key": key}}}
			if p := tfsim.Converges(t, w, &tfsim.Resource{Type: repository}, config); len(p.Warnings) > 0 {
				t.Errorf("%v: %q", key, p.Warnings)
			}
		})
	}
}

func TestTheARNOfAnAliasedKeyReplacesNoRepository(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := func(key string) block.Block {
			return block.Block{"name": "web", "encryption_configuration": []block.Block{{"encryption_type": "KMS", "kms_key": key}}}
		}
		r, p := w.Made(t, repository, config("alias/aws/ecr")), w.Provider(t, nil)
		found, err := p.ReadData(repository, block.Block{"name": "web"})
		key := found.Child("encryption_configuration").String("kms_key")
		tfsim.OK(t, errors.Join(err, p.Settled(r, config(key)), p.Settled(r, config(path.Base(key)))))
		tfsim.Fails(t, p.Settled(r, config(key+"0")), "replace")
	})
}

func TestAnEmptyRepositoryHasAnEmptyListOfTags(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Made(t, repository, block.Block{"name": "web"})
		found, err := w.Provider(t, nil).ReadData(repository, block.Block{"name": "web"})
		if tfsim.OK(t, err); found["most_recent_image_tags"] == nil {
			t.Error("most_recent_image_tags is null, which length() refuses")
		}
	})
}

func TestTheLastImageIsFoundAcrossPages(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 2 })
		w.Made(t, repository, block.Block{"name": "web"})
		p := w.Provider(t, nil)
		for i := range 7 {
			tag := fmt.Sprint("v", i)
			time.Sleep(time.Second)
			push(t, w, tag)
			found, repositoryErr := p.ReadData(repository, block.Block{"name": "web"})
			image, imageErr := p.ReadData("aws_ecr_image", block.Block{"repository_name": "web", "most_recent": true})
			tfsim.OK(t, errors.Join(repositoryErr, imageErr))
			if got := slices.Concat(found.Strings("most_recent_image_tags"), image.Strings("image_tags")); !slices.Equal(got, []string{tag, tag}) {
				t.Errorf("got %q, want %s", got, tag)
			}
		}
		_, err := p.ReadData("aws_ecr_image", block.Block{"repository_name": "web"})
		tfsim.Fails(t, err, "7 images match", "most_recent")
	})
}
