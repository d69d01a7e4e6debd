package delegate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestOnlyTheGuiltyCallFailsInACrash(t *testing.T) {
	r := newRouted(t).noteConfigured()
	var calls sync.WaitGroup
	for range 5 {
		calls.Go(func() { r.expect("alone: true", "ReadDataSource", "aws_theirs", "outlast a crash") })
		calls.Go(func() { r.expect("from us", "ReadDataSource", "aws_ours", "") })
	}
	calls.Go(func() { r.expect("not repeated", "ApplyResourceChange", "aws_theirs", "hang") })
	calls.Go(func() { r.expect("not repeated", "ReadDataSource", "aws_lambda_invocation", "hang") })
	awaitRecord("outlast a crash", 5)
	awaitRecord("hang", 2)

	r.expect("crashed", "ReadDataSource", "aws_theirs", "crash")
	calls.Wait()
	r.expect("from stock", "ReadDataSource", "aws_theirs", "answer")
	r.expectRecorded("crash", 2)
	r.expectRecorded("hang", 2)
}

func TestStopEndsCallsInFlight(t *testing.T) {
	r := newRouted(t).noteConfigured()
	var call sync.WaitGroup
	call.Go(func() { r.expect("from stock", "ReadDataSource", "aws_theirs", "hang") })
	awaitRecord("hang", 1)
	r.expect("", "Stop", "", "")
	call.Wait()
}

func TestChildThatIsKilledAsItStartsIsStartedAgain(t *testing.T) {
	first := newRouted(t)
	script := filepath.Join(t.TempDir(), "stock")
	r := route(t, script, first.stock.cache)
	for _, step := range [][2]string{
		{"kill -KILL $$", "interrupted or killed while it started (signal: killed)"},
		{"exit 130", "interrupted or killed while it started (exit status 130)"},
		{`exec "$STAND_IN"`, "from us"},
	} {
		t.Setenv("STAND_IN", first.stock.binary.path)
		if err := os.WriteFile(script, []byte("#!/bin/sh\n"+step[0]), 0o700); err != nil {
			t.Fatal(err)
		}
		r.expect(step[1], "Configure", "", "")
	}
	r.expect("from stock", "ReadDataSource", "aws_theirs", "answer")

	// This one is killed too, but by us.
	if err := os.WriteFile(script, []byte("#!/bin/sh\necho hello; exec sleep 60"), 0o700); err != nil {
		t.Fatal(err)
	}
	route(t, script, cache{}).expect("did not start as a Terraform provider", "Configure", "", "")
}

func TestChildHasTheSurroundingsOfStockAlone(t *testing.T) {
	r := newRouted(t)
	// With "/plugin" and ten digits, this is as long as the path of a socket can be on macOS.
	short, err := os.MkdirTemp("", "")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(short) }()
	long := filepath.Join(short, strings.Repeat("x", max(1, 85-len(short))))
	input, keyboard, err := os.Pipe()
	if err == nil {
		_, err = keyboard.WriteString("123456\n")
	}
	if err = errors.Join(err, keyboard.Close(), os.Mkdir(long, 0o700)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", long)
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = input

	r.noteConfigured().expect("123456", "ReadDataSource", "aws_theirs", "prompt")
	r.expect("crashed", "ApplyResourceChange", "aws_theirs", "crash")
	r.close()
	if left, err := os.ReadDir(long); err != nil || len(left) > 0 {
		t.Errorf("the child left %v, %v", left, err)
	}
}
