package retry

import (
	"time"
)

// This table holds every time for which the provider waits out a condition that passes by itself.
// Each is at least as long as that of hashicorp/aws 6.46.0 ("stock"). None costs anything when
// nothing is wrong, because the first try comes at once. A resource's timeout shortens none of them.
const (
	// UntilTimeout stands for the operation's timeout. Stock uses it for a service's delete that
	// deployments hold up, a security group that is in use, and a listener's missing certificate.
	UntilTimeout time.Duration = -1

	// RecheckWindow is how long a "not found" or an empty reply is read again before it is believed.
	// AWS reads are eventually consistent, and a wrong removal from state leads to a duplicate create.
	RecheckWindow = 1500 * time.Millisecond
	// ReplicaLagWindow is for a call that misses what was written just before, where stock does not retry.
	ReplicaLagWindow = 5 * time.Second
	// ReadAfterWriteWindow is for a read that still shows the values from before a write.
	// Stock gives IAM and S3 2 minutes.
	ReadAfterWriteWindow = 2 * time.Minute
	// ExistenceWindow is for a new object to become readable, and a deleted one to go.
	// Stock allows 2 minutes for IAM and S3, and 5 for target groups, rules, scaling targets and security groups.
	ExistenceWindow = 5 * time.Minute
	// PropagationWindow is for one AWS service to learn of a change in another: a new role, bucket,
	// bucket policy or certificate, or the end of a concurrent change. Stock allows 2 minutes.
	PropagationWindow = 2 * time.Minute
	// ServiceDependencyWindow is for ECS to see a new cluster, a role, or a target group's load balancer.
	// Stock allows 4 minutes, and application load balancers are reported to take 2m15s to 3m10s.
	ServiceDependencyWindow = 4 * time.Minute
	// NewZoneWindow is for Route 53 to take changes to a new hosted zone. Stock allows 1 minute.
	NewZoneWindow = time.Minute
	// NewCertificateWindow is for ACM to list a certificate that was just issued. Stock allows 1 minute.
	NewCertificateWindow = time.Minute
	// DeregistrationWindow is for the instances of a Cloud Map service to go after their tasks. It is our own: stock fails at once.
	DeregistrationWindow = 30 * time.Second
	// ClusterWindow is for a cluster to become active, finish an update or empty out. Stock allows 10 minutes.
	ClusterWindow = 10 * time.Minute
	// TargetWindow is for a new instance to be running, so that it can be registered as a target. Stock allows 10 minutes.
	TargetWindow = 10 * time.Minute

	// PriorityWindow is for another listener rule of the same apply to give up a priority. It is our own: stock fails at once.
	PriorityWindow = time.Minute
	// NumberedRulesWindow is how long a new rule without a priority waits for Terraform to come to those that have one.
	NumberedRulesWindow = time.Second
	// FreePriorityWindow is for a new rule without a priority to find one that no other run takes first. Stock allows 5 minutes.
	FreePriorityWindow = 5 * time.Minute
	// DeploymentRecordWindow is for ECS to list a deployment that a write has started. It is our own:
	// stock never gives up on one, and so cannot tell it from one that was rolled back unseen.
	DeploymentRecordWindow = 30 * time.Second
	// ApplicationInterfacesWindow and NetworkInterfacesWindow are for the network interfaces of a deleted
	// load balancer to go. Stock allows 35 minutes for an application load balancer, and 5 for the others.
	ApplicationInterfacesWindow = 35 * time.Minute
	NetworkInterfacesWindow     = 10 * time.Minute
	// LambdaInterfacesWindow is for Lambda to let go of the interfaces that hold a security group. Stock allows 45 minutes.
	LambdaInterfacesWindow = 45 * time.Minute
	// GroupInUseWindow is how long the delete of a security group is tried before revoke_rules_on_delete
	// reaches into every group that names it. Stock allows 1 minute.
	GroupInUseWindow = time.Minute

	// PreflightWindow bounds all the calls of the checks before a deployment, for one resource.
	PreflightWindow = 5 * time.Second
	// OtherPlansWindow is the longest that a check waits for Terraform to plan what may supply something that is missing.
	// QuietWindow is how long Terraform must have asked for nothing before the check takes it that no more is coming.
	OtherPlansWindow = 10 * time.Second
	QuietWindow      = 400 * time.Millisecond

	// ExplanationWindow bounds all the calls that look into a failed deployment or task.
	ExplanationWindow = 20 * time.Second

	// DefaultTimeout bounds each wait of an operation that has no timeouts setting. It is the plugin SDK's.
	DefaultTimeout = 20 * time.Minute
	// LastCheckGrace is how long a check that is under way at a timeout may still take, as in stock.
	LastCheckGrace = 30 * time.Second
	// InterruptGrace is how long a look-up may go on after Ctrl-C, which should take under two seconds.
	InterruptGrace = 1500 * time.Millisecond
	// RequestLimit ends a request that AWS neither answers nor drops.
	RequestLimit = 5 * time.Minute
)

// The pauses between our own tries, and between the AWS SDK's. The latter are stock's.
const (
	firstPause   = 100 * time.Millisecond
	longestPause = 10 * time.Second

	firstBackoff         = 60 * time.Millisecond
	firstThrottleBackoff = time.Second
	longestBackoff       = 150 * time.Second
)
