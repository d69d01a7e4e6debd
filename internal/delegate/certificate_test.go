package delegate

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
)

// startFor serves the stand-in to the holder of a certificate, and returns the fields of its handshake line.
func startFor(t *testing.T, clientPEM string) []string {
	t.Helper()
	server := exec.CommandContext(t.Context(), os.Args[0])
	server.Env = append(os.Environ(),
		journalVariable+"="+filepath.Join(t.TempDir(), "journal"),
		handshake.MagicCookieKey+"="+handshake.MagicCookieValue,
		clientCertificateVariable+"="+clientPEM)
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n') // A server that refuses to start prints nothing.
	fields := strings.Split(strings.TrimSpace(line), "|")
	t.Cleanup(func() {
		_ = server.Wait() // The test's context has killed it, so its socket is left.
		if len(fields) > certificateField && fields[2] == "unix" {
			_ = os.Remove(fields[3])
		}
	})
	return fields
}

func call(t *testing.T, handshakeLine []string, as credentials.TransportCredentials) error {
	t.Helper()
	target := handshakeLine[3]
	if handshakeLine[2] == "unix" {
		target = "unix:" + target
	}
	connection, err := grpc.NewClient(target, grpc.WithTransportCredentials(as))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = connection.Close() }()
	_, err = grpc_health_v1.NewHealthClient(connection).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})
	return err
}

func TestOnlyTheCLIThatStartedItIsAdmitted(t *testing.T) {
	cli, err := newCertificate()
	if err != nil {
		t.Fatal(err)
	}
	stranger, err := newCertificate()
	if err != nil {
		t.Fatal(err)
	}
	line := startFor(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cli.Certificate[0]})))

	der, err := base64.RawStdEncoding.DecodeString(line[certificateField])
	if err != nil {
		t.Fatal(err)
	}
	announced, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	servers := x509.NewCertPool()
	servers.AddCert(announced)
	holding := func(own ...tls.Certificate) credentials.TransportCredentials {
		return credentials.NewTLS(&tls.Config{Certificates: own, RootCAs: servers, ServerName: "localhost"})
	}

	if err := call(t, line, holding(cli)); err != nil {
		t.Errorf("the CLI is refused: %v", err)
	}
	for name, as := range map[string]credentials.TransportCredentials{
		"another certificate": holding(stranger), "no certificate": holding(), "no TLS": insecure.NewCredentials(),
	} {
		if call(t, line, as) == nil {
			t.Errorf("a caller with %s is admitted", name)
		}
	}
}

func TestCLIWithoutTLSIsServedWithout(t *testing.T) {
	if err := call(t, startFor(t, ""), insecure.NewCredentials()); err != nil {
		t.Error(err)
	}
}

func TestUnreadableClientCertificateStopsTheStart(t *testing.T) {
	if line := startFor(t, "not a certificate"); len(line) > 1 {
		t.Errorf("it listens: %q", line)
	}
}
