package fakeaws

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

var errTooManyTags = errors.New("a resource can have at most 50 tags")

// addTags adds all of the listed tags or none. Every service has the same rules.
func addTags(tags map[string]string, listed []Object, keyName, valueName string) error {
	merged := maps.Clone(tags)
	for _, tag := range listed {
		key, value := text(tag, keyName), text(tag, valueName)
		switch {
		case key == "" || utf8.RuneCountInString(key) > 128 || utf8.RuneCountInString(value) > 256:
			return fmt.Errorf("the key or the value of tag %q has an invalid length", key)
		case strings.HasPrefix(strings.ToLower(key), "aws:"):
			return fmt.Errorf("the prefix of tag %q is reserved", key)
		}
		merged[key] = value
	}
	if len(merged) > 50 {
		return errTooManyTags
	}
	maps.Copy(tags, merged)
	return nil
}

// addTagMap is addTags for a service that takes its tags as a map.
func addTagMap(tags map[string]string, given Object) error {
	var listed []Object
	for _, key := range sortedKeys(given) {
		listed = append(listed, Object{"key": key, "value": given[key]})
	}
	return addTags(tags, listed, "key", "value")
}

func removeTags(tags map[string]string, keys []string) {
	for _, key := range keys {
		delete(tags, key)
	}
}

// tagMap copies tags into a reply.
func tagMap(tags map[string]string) Object {
	out := Object{}
	for key, value := range tags {
		out[key] = value
	}
	return out
}
