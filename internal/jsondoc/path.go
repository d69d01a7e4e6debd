package jsondoc

import (
	"fmt"
	"regexp"
)

// Path is a place in a document, such as Statement[0].Principal.
type Path string

// Index leads into a list.
func (p Path) Index(i int) Path {
	return Path(fmt.Sprintf("%s[%d]", p, i))
}

// Key leads into an object.
func (p Path) Key(name string) Path {
	switch {
	case !plainKey.MatchString(name):
		return Path(fmt.Sprintf("%s[%.80q]", p, name))
	case p == "":
		return Path(name)
	default:
		return p + "." + Path(name)
	}
}

var plainKey = regexp.MustCompile(`^[0-9A-Za-z]{1,80}$`)
