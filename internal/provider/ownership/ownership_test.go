package ownership

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func rulesFor(t *testing.T, stock, own string) Rules {
	t.Setenv(names.StockTypesVariable, stock)
	t.Setenv(names.OwnTypesVariable, own)
	return FromEnvironment(map[string]Mark{
		"aws_old": ByDefault, "aws_declared": DeclaredOnly, "data.aws_ours": NotInStock,
		"aws_new": OnRequest, "data.aws_new": OnRequest, "list.aws_new": OnRequest,
	})
}

func TestReasons(t *testing.T) {
	for _, tt := range []struct {
		stock, own, address string
		want                Reason
	}{
		{"", "all", "aws_bucket", NotCarried},
		{"all", "all", "aws_declared", Declared},
		{"", "", "aws_old", Default},
		{"aws_old", "", "aws_old", HandedOver},
		{"all", "", "data.aws_ours", Default},
		{"", "", "aws_new", NotRequested},
		{"", "all", "aws_new", Requested},
		{"", " aws_old,aws_new\r\n", "list.aws_new", Requested},
		{"", "aws_new", "data.aws_new", Requested},
		{"", "data.aws_new", "aws_new", NotRequested},
		{"aws_new", "all", "aws_new", HandedOver},
		{"all", "aws_new", "aws_new", HandedOver},
		{"data.aws_new", "aws_new", "aws_new", Requested},
	} {
		if got := rulesFor(t, tt.stock, tt.own).Of(tt.address); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestMisspeltNamesAreRefused(t *testing.T) {
	stock := []string{"aws_old", "aws_bucket", "data.aws_zone"}
	if err := rulesFor(t, "all aws_bucket aws_zone data.aws_zone", "all aws_old aws_ours data.aws_new").Check(stock); err != nil {
		t.Error(err)
	}
	expectRefused := func(rules Rules, variable, name string) {
		if err := rules.Check(stock); !strings.Contains(fmt.Sprint(err), variable+" names "+strconv.Quote(name)) {
			t.Errorf("%s in %s gave %v", name, variable, err)
		}
	}
	for _, name := range []string{"aws_ol", "data.aws_old", "aws_ours", "ALL"} {
		expectRefused(rulesFor(t, "aws_old,"+name, ""), names.StockTypesVariable, name)
	}
	for _, name := range []string{"aws_bucket", "aws_declared", "data.aws_old", "list.aws_new", "ALL"} {
		expectRefused(rulesFor(t, "", "aws_new,"+name), names.OwnTypesVariable, name)
	}
}
