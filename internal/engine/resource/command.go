package resource

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/process"
)

// terraformCommand returns the command that started the provider, or "" if that cannot be read.
//
// The protocol does not tell the plan that precedes a destroy from any other, and an error in it blocks
// the destroy. So the parent's command line is read, and only after a plan has been refused.
var terraformCommand = sync.OnceValue(func() string {
	arguments, _ := (&process.Process{Pid: int32(os.Getppid())}).CmdlineSlice() // Without them, the refusal stands.
	return commandIn(arguments)
})

// commandIn counts "plan -destroy" and "apply -destroy" as "destroy".
func commandIn(arguments []string) (command string) {
	for _, argument := range arguments[min(1, len(arguments)):] {
		switch flag, isFlag := strings.CutPrefix(argument, "-"); {
		case isFlag && slices.Contains([]string{"destroy", "destroy=true"}, strings.TrimPrefix(flag, "-")):
			return "destroy"
		case !isFlag && command == "":
			command = argument
		}
	}
	return command
}
