package fakeaws

import "encoding/json"

// A Snapshot is everything that exists in the account, by kind ("ecs/service") and then by
// ARN or id. The values are as encoding/json decodes them. It leaves out what is deleted or
// INACTIVE, and what changes with a mere read, such as a deployment's progress. What AWS
// attaches by a call of its own, such as a role's policy, is a kind of its own.
type Snapshot map[string]map[string]any

// Snapshot returns a copy of the account's contents, in all regions.
func (s *Server) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := Snapshot{}
	for _, r := range s.regions {
		for _, service := range apis {
			if service.contents != nil {
				service.contents(r, all)
			}
		}
	}
	return all
}

// Added returns the "kind id" of everything in s that an earlier snapshot lacks, in order.
func (s Snapshot) Added(earlier Snapshot) (added []string) {
	for _, kind := range sortedKeys(s) {
		for _, id := range sortedKeys(s[kind]) {
			if _, existed := earlier[kind][id]; !existed {
				added = append(added, kind+" "+id)
			}
		}
	}
	return added
}

func (s Snapshot) add(kind, id string, value any) {
	var copied any
	if err := json.Unmarshal(encodeJSON(value), &copied); err != nil {
		panic(err)
	}
	if s[kind] == nil {
		s[kind] = map[string]any{}
	}
	s[kind][id] = copied
}

// tagged returns a shallow copy of fields that also has the tags, as a map.
func tagged(fields Object, tags map[string]string) Object {
	return withDefaults(Object{"tags": tags}, fields)
}
