package delegate

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

// clientCertificateVariable holds the certificate of the CLI that started this process, unless that CLI has TLS turned off.
const clientCertificateVariable = "PLUGIN_CLIENT_CERT"

// mutualTLS admits only the CLI that started this process. It is go-plugin's own arrangement with a P-256 key:
// go-plugin's P-521 key costs the two sides some 10 ms at each start, and a plan has three starts.
func mutualTLS() (*tls.Config, error) {
	clientPEM := os.Getenv(clientCertificateVariable)
	if clientPEM == "" {
		return nil, nil //nolint:nilnil // To go-plugin, no configuration means no TLS.
	}
	clients := x509.NewCertPool()
	if !clients.AppendCertsFromPEM([]byte(clientPEM)) {
		return nil, errors.New(clientCertificateVariable + " holds no certificate")
	}
	certificate, err := newCertificate()
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		Certificates: []tls.Certificate{certificate},
		ClientAuth:   tls.RequireAndVerifyClientCert,
		ClientCAs:    clients,
		MinVersion:   tls.VersionTLS12,
	}, announce(certificate)
}

// newCertificate signs itself. Its key never leaves this process, so it may be valid for longer than any run.
func newCertificate() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "localhost"},
		DNSNames:    []string{"localhost"},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().AddDate(30, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		IsCA:        true, BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}

// certificateField is the place of the server's certificate in the handshake line, "1|5|unix|address|grpc|certificate".
const certificateField = 5

// announce puts the certificate in the handshake line, which is the next thing that go-plugin prints.
// That library leaves the field empty for a certificate that it did not make.
func announce(certificate tls.Certificate) error {
	printed, printer, err := os.Pipe()
	if err != nil {
		return err
	}
	stdout := os.Stdout
	os.Stdout = printer
	go func() {
		// If the line is lost or cut short, the CLI says that the provider did not start.
		line, _, _ := bufio.NewReader(printed).ReadLine()
		fields := strings.Split(string(line), "|")
		if len(fields) > certificateField {
			fields[certificateField] = base64.RawStdEncoding.EncodeToString(certificate.Certificate[0])
		}
		_, _ = fmt.Fprintln(stdout, strings.Join(fields, "|"))
	}()
	return nil
}
