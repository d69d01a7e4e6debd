package fakeaws

import (
	"cmp"
	"encoding/pem"
	"fmt"
	"slices"
	"time"
)

var acmHandlers = map[string]handler{
	"RequestCertificate":     requestCertificate,
	"ListCertificates":       listCertificates,
	"DescribeCertificate":    on(findCertificate, describeCertificate),
	"GetCertificate":         on(findCertificate, getCertificate),
	"ListTagsForCertificate": on(findCertificate, listCertificateTags),
}

// A Certificate is a certificate in ACM.
type Certificate struct {
	Domain, Status, Type, KeyAlgorithm string
	// Since is when it was created, and when it became valid if it has been issued.
	Since time.Time
	Tags  map[string]string

	arn string
}

// PlantCertificate stores a certificate, and returns its ARN.
func (s *Server) PlantCertificate(region string, certificate Certificate) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.region(region).addCertificate(certificate)
}

// addCertificate does not use newID, so that a certificate among the fixtures shifts no other id.
func (r *region) addCertificate(c Certificate) string {
	c.arn = r.arn("acm", fmt.Sprintf("certificate/ce271f1c-a7e0-4000-8000-%012d", len(stored[Certificate](r))+1))
	c.Status, c.Type, c.KeyAlgorithm = cmp.Or(c.Status, "ISSUED"), cmp.Or(c.Type, "AMAZON_ISSUED"), cmp.Or(c.KeyAlgorithm, "RSA_2048")
	stored[Certificate](r)[c.arn] = &c
	return c.arn
}

// requestCertificate issues at once, as if the domain had been validated before.
func requestCertificate(c *call) (Object, error) {
	requested := Certificate{Domain: text(c.in, "DomainName"), KeyAlgorithm: text(c.in, "KeyAlgorithm"), Since: c.now(), Tags: map[string]string{}}
	if err := addTags(requested.Tags, objects(c.in, "Tags"), "Key", "Value"); err != nil {
		return nil, refuse("InvalidTagException", "%v", err)
	}
	return Object{"CertificateArn": c.region.addCertificate(requested)}, nil
}

func acmNotFound(c *call) (Object, error) {
	if c.Operation == "ListCertificates" {
		return Object{"CertificateSummaryList": []any{}}, nil
	}
	return nil, refuse("ResourceNotFoundException", "Could not find certificate %s.", text(c.in, "CertificateArn"))
}

func findCertificate(c *call) (*Certificate, error) {
	if found := stored[Certificate](c.region)[text(c.in, "CertificateArn")]; found != nil {
		return found, nil
	}
	_, err := acmNotFound(c)
	return nil, err
}

func (c *Certificate) wasIssued() bool {
	return !slices.Contains([]string{"PENDING_VALIDATION", "VALIDATION_TIMED_OUT", "FAILED"}, c.Status)
}

func (c *Certificate) describe() Object {
	out := Object{"CertificateArn": c.arn, "DomainName": c.Domain, "Status": c.Status, "Type": c.Type, "KeyAlgorithm": c.KeyAlgorithm, "CreatedAt": epoch(c.Since)}
	if c.wasIssued() {
		out["NotBefore"] = epoch(c.Since)
	}
	return out
}

// listCertificates lists only RSA_1024 and RSA_2048 unless it is asked for other key types.
func listCertificates(c *call) (Object, error) {
	keyTypes, found := texts(c.in, "Includes", "keyTypes"), map[string]any{}
	if len(keyTypes) == 0 {
		keyTypes = []string{"RSA_1024", "RSA_2048"}
	}
	for arn, held := range stored[Certificate](c.region) {
		if allows(texts(c.in, "CertificateStatuses"), held.Status) && allows(keyTypes, held.KeyAlgorithm) {
			found[arn] = held.describe()
		}
	}
	return paging{"MaxItems", "NextToken", "NextToken", 1000, 1000, "ValidationException"}.list(c, "CertificateSummaryList", found)
}

func describeCertificate(_ *call, held *Certificate) (Object, error) {
	return Object{"Certificate": held.describe()}, nil
}

func getCertificate(_ *call, held *Certificate) (Object, error) {
	if !held.wasIssued() {
		return nil, refuse("RequestInProgressException", "The certificate %s has not been issued yet.", held.arn)
	}
	encode := func(content string) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte(content)}))
	}
	return Object{"Certificate": encode(held.Domain), "CertificateChain": encode("issuer")}, nil
}

func listCertificateTags(_ *call, held *Certificate) (Object, error) {
	return Object{"Tags": pairs(held.Tags, "Key", "Value")}, nil
}
