package cluster

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/proxy"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// refuses checks for a failure that is told in one line.
func refuses(t *testing.T, p *process, exit int, words string) {
	t.Helper()
	p.exits(exit)
	if said := p.stderr.String(); !strings.Contains(said, words) || strings.Count(said, "\n") != 1 {
		t.Errorf("%v said %q, want one line with %q", p.cmd.Args[1:], said, words)
	}
}

func TestUnreachableServer(t *testing.T) {
	t.Parallel()
	closed, silent := "127.0.0.1:"+freePorts(1)[0], listen(t).Addr().String()
	said := map[*process]string{}
	for _, args := range [][]string{{"worker"}, {"census", "--root", "r"}, {"status"}, {"cancel"}} {
		for _, address := range []string{closed, silent} {
			said[launchOurs(t, "life-cluster", nil, append(args, "--address", address)...)] = "cannot reach the Temporal server at " + address
		}
	}
	for p, words := range said {
		refuses(t, p, 1, words)
	}
}

func TestWrongUsageNeedsNoServer(t *testing.T) {
	t.Parallel()
	env := []string{"TEMPORAL_ADDRESS=127.0.0.1:" + freePorts(1)[0]}
	missing := filepath.Join(t.TempDir(), "missing")
	for words, args := range map[string][]string{
		"must be at least 1": {"census", "--shard-soups", "0"},
		"from 1s to 1h":      {"census", "--heartbeat", "10ms"},
		"--rule":             {"status", "--rule", "nonsense"},
		"D9":                 {"census", "--symmetry", "D9"},
		"unknown command":    {"nonsense"},
		"at most 1 arg":      {"cancel", "a", "b"},
		"CA cert":            {"worker", "--tls-ca-path", missing},
		"other must be":      {"worker", "--tls-cert-path", missing},
		missing:              {"worker", "--config-file", missing},
		"profile nowhere":    {"worker", "--profile", "nowhere"},
		"HOST:PORT":          {"worker", "--address", "http://127.0.0.1:" + freePorts(1)[0]},
	} {
		refuses(t, launchOurs(t, "life-cluster", env, args...), 2, words)
	}
	refuses(t, launchOurs(t, "life-cluster", append(env, "TEMPORAL_CONFIG_FILE="+missing), "worker"), 2, missing)
}

const (
	gateName = "temporal.test"
	gateKey  = "open-sesame"
)

// certify makes a certificate that is its own authority, for both ends.
func certify(t *testing.T) (certPath, keyPath string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{DNSNames: []string{gateName}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	certPath, keyPath = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(certPath, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	must(t, os.WriteFile(keyPath, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certPath, keyPath
}

// gate stands before the server, which has no security of its own, and lets in
// those who have both the certificate and the API key. It returns its address.
func gate(t *testing.T, s *site, certPath, keyPath string) string {
	t.Helper()
	cert, err := tls.LoadX509KeyPair(certPath, keyPath)
	must(t, err)
	authority := x509.NewCertPool()
	authority.AddCert(cert.Leaf)
	behind, err := grpc.NewClient(s.address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	must(t, err)
	t.Cleanup(func() { behind.Close() })
	forward, err := proxy.NewWorkflowServiceProxyServer(proxy.WorkflowServiceProxyOptions{Client: workflowservice.NewWorkflowServiceClient(behind)})
	must(t, err)

	front := grpc.NewServer(
		grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: []tls.Certificate{cert}, ClientCAs: authority, ClientAuth: tls.RequireAndVerifyClientCert})),
		grpc.UnaryInterceptor(func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, serve grpc.UnaryHandler) (any, error) {
			if !slices.Contains(metadata.ValueFromIncomingContext(ctx, "authorization"), "Bearer "+gateKey) {
				return nil, status.Error(codes.Unauthenticated, "no such key")
			}
			return serve(ctx, request)
		}))
	workflowservice.RegisterWorkflowServiceServer(front, forward)
	l := listen(t)
	go func() { _ = front.Serve(l) }() // It returns when the test stops it.
	t.Cleanup(front.Stop)
	return l.Addr().String()
}

func TestConnectionSettings(t *testing.T) {
	t.Parallel()
	s := newSite(t, "--namespace=lab")
	cert, key := certify(t)
	address := gate(t, s, cert, key)
	closed := "127.0.0.1:" + freePorts(1)[0]

	// The worker is set up by the environment, the client by flags that override a
	// wrong environment, and status by a file. All must meet on one task queue.
	env := []string{"TEMPORAL_ADDRESS=" + address, "TEMPORAL_NAMESPACE=lab", "TEMPORAL_TASK_QUEUE=secure", "TEMPORAL_API_KEY=" + gateKey,
		"TEMPORAL_TLS_SERVER_CA_CERT_PATH=" + cert, "TEMPORAL_TLS_SERVER_NAME=" + gateName,
		"TEMPORAL_TLS_CLIENT_CERT_PATH=" + cert, "TEMPORAL_TLS_CLIENT_KEY_PATH=" + key}
	launchOurs(t, "life-cluster", env, "worker").says("working for task queue secure")

	wrong := []string{"TEMPORAL_ADDRESS=" + closed, "TEMPORAL_NAMESPACE=x", "TEMPORAL_TASK_QUEUE=x", "TEMPORAL_API_KEY=x", "TEMPORAL_TLS_SERVER_CA_CERT_DATA=x"}
	client := launchOurs(t, "life-cluster", wrong, "census", "--root", "safe", "--soups", "50",
		"--address", address, "--namespace", "lab", "--task-queue", "secure", "--api-key", gateKey,
		"--tls-ca-path", cert, "--tls-server-name", gateName, "--tls-cert-path", cert, "--tls-key-path", key)
	want := local(t, []string{"--root", "safe", "--soups", "50"})
	same(t, "the report", client.exits(0), want)

	config := filepath.Join(t.TempDir(), "temporal.toml")
	must(t, os.WriteFile(config, fmt.Appendf(nil, `[profile.lab]
address = %q
namespace = "lab"
api_key = %q
tls = { disable_host_verification = true, client_cert_path = %q, client_key_path = %q }
`, address, gateKey, cert, key), 0o600))
	shown := launchOurs(t, "life-cluster", nil, "status", "--config-file", config, "--profile", "lab", "-t", "secure").exits(0)
	_, tally, _ := strings.Cut(shown, "\n\n")
	same(t, "the status", tally, want)

	// The environment wins over the file, even where one gives a path and the other data.
	must(t, os.WriteFile(config, []byte(`[profile.default]
tls = { server_ca_cert_data = "wrong", client_cert_data = "wrong", client_key_path = "wrong" }
`), 0o600))
	mixed := slices.Concat(env[:len(env)-1], []string{"TEMPORAL_TLS_CLIENT_KEY_DATA=" + readFile(t, key), "TEMPORAL_CONFIG_FILE=" + config})
	launchOurs(t, "life-cluster", mixed, "status").exits(0)

	for words, args := range map[string][]string{
		"refused access: no such key": {"--api-key", "guess"},
		`has no namespace "nowhere"`:  {"--namespace", "nowhere"},
		"not other.test":              {"--tls-server-name", "other.test"},
		"server at " + address:        {"--tls=false"},
		"TLS handshake":               {"--address", s.address},
	} {
		refuses(t, launchOurs(t, "life-cluster", env, append(args, "status")...), 1, words)
	}
	// An API key alone turns TLS on, so that it is not sent in the clear.
	refuses(t, s.run("status", "--api-key", gateKey), 1, "TLS handshake")
}
