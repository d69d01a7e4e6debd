// registry adds a release to a static tree that serves as a private registry and as a network mirror.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var namespacePattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

func main() {
	log.SetFlags(0)
	dist := flag.String("dist", "dist", "folder that holds the release")
	out := flag.String("out", "registry", "root of the tree")
	namespace := flag.String("namespace", "slim", "middle part of the source address")
	flag.Parse()

	root := *out
	// Not every shell expands a tilde in make's arguments.
	if below, ok := strings.CutPrefix(root, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			log.Fatal(err)
		}
		root = filepath.Join(home, below)
	}
	added, err := publish(*dist, tree(root), *namespace)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Printf("Added %s to %s. Served at https://HOST/, it is:\n", added.version, root)
	fmt.Println("  a network mirror of hashicorp/aws, at https://HOST/mirror/")
	if added.key == nil {
		fmt.Println("The private registry leaves this version out, as it is unsigned. To sign it: make dist GPG_FINGERPRINT=...")
	} else {
		fmt.Printf("  a private registry of HOST/%s/aws\n", *namespace)
	}
}

// publish checks the new release and those in the tree before it writes anything.
// It returns the release as the tree now has it.
func publish(dist string, t tree, namespace string) (*release, error) {
	if !namespacePattern.MatchString(namespace) {
		return nil, fmt.Errorf("NAMESPACE is %q; use lower-case letters, digits and inner hyphens", namespace)
	}
	added, err := loadRelease(dist)
	if err != nil {
		return nil, fmt.Errorf("%w; build the release with `make dist`", err)
	}
	releases, err := t.releases()
	if err != nil {
		return nil, err
	}
	if published := releases[added.version]; published != nil {
		if published.checksums != added.checksums {
			return nil, fmt.Errorf("%s already has a different %s, whose checksums are in users' lock files; run `make dist` with a new VERSION",
				t, added.version)
		}
		if added.key == nil {
			added = published // Keeps the signature that it may have.
		}
	}
	if err := t.store(added); err != nil {
		return nil, err
	}
	releases[added.version] = added
	if err := t.writeMirror(releases); err != nil {
		return nil, err
	}
	return added, t.writeRegistry(namespace, releases)
}
