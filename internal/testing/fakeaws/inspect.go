package fakeaws

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The methods in this file go behind AWS's back: they are not logged, meet no fault,
// count as no poll and check nothing. What they return is a copy. Those that change
// something panic if it does not exist, which is a mistake in the test.

// Service returns a service that is active or draining. Its settings are under their names
// in CreateService, as encoding/json decodes them, except that "tags" is a map.
func (s *Server) Service(region, cluster, name string) (Object, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found, err := s.region(region).service(cluster, name)
	if err != nil || found.status() == inactive {
		return nil, false
	}
	return found.snapshot(), true
}

// Services returns the active and draining services of a region, by cluster and name.
func (s *Server) Services(region string) []Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []Object
	clusters := s.region(region).clusters
	for _, cluster := range sortedKeys(clusters) {
		services := clusters[cluster].services
		for _, name := range sortedKeys(services) {
			if services[name].status() != inactive {
				all = append(all, services[name].snapshot())
			}
		}
	}
	return all
}

func (s *service) snapshot() (copied Object) {
	if err := json.Unmarshal(encodeJSON(withDefaults(Object{"tags": s.tags}, s.fields)), &copied); err != nil {
		panic(err)
	}
	return copied
}

// MutateService lets change edit a service in the form that Service returns. It starts no deployment.
func (s *Server) MutateService(region, cluster, name string, change func(Object)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found, err := s.region(region).service(cluster, name)
	if err != nil {
		panic(fmt.Sprintf("fakeaws: service %s/%s: %v", cluster, name, err))
	}
	fields := found.snapshot()
	change(fields)
	clear(found.tags)
	for key := range object(fields, "tags") {
		found.tags[key] = text(fields, "tags", key)
	}
	delete(fields, "tags")
	found.fields = fields
}

// LoadBalancer returns the load balancer that has this name or ARN.
func (s *Server) LoadBalancer(region, nameOrARN string) (LoadBalancer, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if lb := s.region(region).loadBalancer(nameOrARN); lb != nil {
		return lb.snapshot(), true
	}
	return LoadBalancer{}, false
}

// LoadBalancers returns the load balancers of a region, in the order of their ARNs.
func (s *Server) LoadBalancers(region string) []LoadBalancer {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []LoadBalancer
	balancers := s.region(region).loadBalancers
	for _, arn := range sortedKeys(balancers) {
		all = append(all, balancers[arn].snapshot())
	}
	return all
}

// MutateLoadBalancer lets change edit the load balancer that has this name or ARN.
func (s *Server) MutateLoadBalancer(region, nameOrARN string, change func(*LoadBalancer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.region(region)
	lb := must(r.loadBalancer(nameOrARN), nameOrARN)
	delete(r.loadBalancers, lb.ARN)
	change(lb)
	r.loadBalancers[lb.ARN] = lb
}

func (r *region) loadBalancer(nameOrARN string) *LoadBalancer {
	if lb := r.loadBalancers[nameOrARN]; lb != nil {
		return lb
	}
	return r.loadBalancerNamed(nameOrARN)
}

func (lb *LoadBalancer) snapshot() LoadBalancer {
	copied := *lb
	copied.Zones, copied.SecurityGroups = slices.Clone(lb.Zones), slices.Clone(lb.SecurityGroups)
	copied.Attributes, copied.Tags = maps.Clone(lb.Attributes), maps.Clone(lb.Tags)
	return copied
}

// BucketPolicy returns a bucket's policy as S3 would.
func (s *Server) BucketPolicy(bucket string) (string, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.buckets[bucket]; b != nil && b.policy != nil {
		return *b.policy, true
	}
	return "", false
}

// BucketPolicies returns every bucket policy, by bucket.
func (s *Server) BucketPolicies() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := map[string]string{}
	for name, b := range s.buckets {
		if b.policy != nil {
			all[name] = *b.policy
		}
	}
	return all
}

// PlantBucketPolicy stores any text as a bucket's policy.
func (s *Server) PlantBucketPolicy(bucket, policy string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	must(s.buckets[bucket], bucket).policy = &policy
}

// RolePolicy returns an inline policy, not encoded.
func (s *Server) RolePolicy(role, name string) (string, bool) {
	policy, ok := s.RolePolicies(role)[name]
	return policy, ok
}

// RolePolicies returns a role's inline policies, by name.
func (s *Server) RolePolicies(role string) map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.roles[strings.ToLower(role)]; r != nil {
		return maps.Clone(r.policies)
	}
	return nil
}

// PlantRolePolicy stores any text as an inline policy.
func (s *Server) PlantRolePolicy(role, name, policy string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	must(s.roles[strings.ToLower(role)], role).policies[name] = policy
}

func must[T any](found *T, name string) *T {
	if found == nil {
		panic(fmt.Sprintf("fakeaws: %q does not exist", name))
	}
	return found
}
