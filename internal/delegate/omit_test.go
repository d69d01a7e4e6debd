package delegate

import "testing"

func TestAnOmissionCanKeepTypes(t *testing.T) {
	o := omissions{"*", "!aws_vpc", "!aws_ours"}
	if o.covers("aws_vpc") || !o.covers("aws_vpc_endpoint") {
		t.Error("want all but aws_vpc left out")
	}
	if err := o.check([]string{"aws_vpc"}); err != nil {
		t.Errorf("a kept name that stock lacks does no harm, but gave %v", err)
	}
}
