package main

import (
	"maps"
	"path"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type object = map[string]any

// mirrored are what "hashicorp/aws" means to Terraform and to OpenTofu.
var mirrored = []string{names.Address, "registry.opentofu.org/hashicorp/aws"}

// writeMirror writes the documents of the network mirror protocol. The index comes last, so that it offers nothing that is missing.
func (t tree) writeMirror(releases map[string]*release) error {
	for _, address := range mirrored {
		versions := object{}
		for version, r := range releases {
			document, archives := path.Join("mirror", address, version+".json"), object{}
			for _, a := range r.archives {
				archives[a.os+"_"+a.arch] = object{"url": link(document, r, a.file), "hashes": []string{a.contentHash, "zh:" + a.sha256}}
			}
			if err := t.writeJSON(document, object{"archives": archives}); err != nil {
				return err
			}
			versions[version] = object{}
		}
		if err := t.writeJSON(path.Join("mirror", address, "index.json"), object{"versions": versions}); err != nil {
			return err
		}
	}
	return nil
}

// writeRegistry writes the documents of the provider registry protocol, in which a release must be signed.
func (t tree) writeRegistry(namespace string, releases map[string]*release) error {
	const service = "v1/providers"
	provider, versions := path.Join(service, namespace, "aws"), []object{}
	for _, version := range slices.Sorted(maps.Keys(releases)) {
		r := releases[version]
		if r.key == nil {
			continue
		}
		var platforms []object
		for _, a := range r.archives {
			document := path.Join(provider, version, "download", a.os, a.arch)
			err := t.writeJSON(document, object{
				"protocols": r.protocols, "os": a.os, "arch": a.arch, "filename": a.file, "shasum": a.sha256,
				"download_url":          link(document, r, a.file),
				"shasums_url":           link(document, r, r.file(checksumsSuffix)),
				"shasums_signature_url": link(document, r, r.file(signatureSuffix)),
				"signing_keys":          object{"gpg_public_keys": []*signingKey{r.key}},
			})
			if err != nil {
				return err
			}
			platforms = append(platforms, object{"os": a.os, "arch": a.arch})
		}
		versions = append(versions, object{"version": version, "protocols": r.protocols, "platforms": platforms})
	}
	if err := t.writeJSON(path.Join(provider, "versions"), object{"versions": versions}); err != nil {
		return err
	}
	return t.writeJSON(".well-known/terraform.json", object{"providers.v1": "/" + service + "/"})
}
