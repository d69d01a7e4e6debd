//go:build unix

// Meter stands between Terraform and a provider. It runs $METER_PROVIDER, then appends to $METER_LOG
// the CPU time in nanoseconds and the peak memory in bytes, those of the provider's children included.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func main() {
	provider := exec.Command(os.Getenv("METER_PROVIDER"))
	provider.Stdin, provider.Stdout, provider.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := provider.Run(); err != nil {
		log.Fatal(err)
	}
	usage, found := provider.ProcessState.SysUsage().(*syscall.Rusage)
	if !found {
		log.Fatal("this system reports no resource usage")
	}
	peak := int64(usage.Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}

	file, err := os.OpenFile(os.Getenv("METER_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = fmt.Fprintln(file, usage.Utime.Nano()+usage.Stime.Nano(), peak)
	}
	if err != nil {
		log.Fatal(err)
	}
}
