package delegate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
)

func mustFindMethod(t *testing.T, name string) method {
	t.Helper()
	m, ok := findMethod(servicePrefix + name)
	if !ok {
		t.Fatalf("the protocol has no %s", name)
	}
	return m
}

// Fields are reached by name, so this is what notices a change in the protocol.
func TestEveryCallCanBeRoutedAndFailed(t *testing.T) {
	stop := mustFindMethod(t, "Stop")
	methods := stop.ParentFile().Services().ByName("Provider").Methods()
	for i := range methods.Len() {
		m := method{methods.Get(i)}
		if m == stop {
			continue
		}
		if (ownTypes{}).owns(m, m.newRequest()) {
			t.Errorf("%s: a provider with no types claims the call", m.Name())
		}
		if reply := failedReply(m, m.newRequest(), errors.New("the reason")); !strings.Contains(fmt.Sprint(reply.Interface()), "the reason") {
			t.Errorf("%s: the reply is %v", m.Name(), reply.Interface())
		}
	}
}

func TestMetadataNamesEachTypeOnce(t *testing.T) {
	metadata := func(names ...string) message {
		reply := mustFindMethod(t, "GetMetadata").newReply()
		for _, name := range names {
			message{reply.Mutable(reply.field("resources")).List().AppendMutable().Message()}.set("type_name", name)
		}
		return reply
	}
	reply, stock := metadata("aws_lb"), metadata("aws_lb", "aws_vpc")
	stock.edit("server_capabilities").set("plan_destroy", true)
	theirs, err := proto.Marshal(stock.Interface())
	if err := errors.Join(err, addMetadata(reply, theirs)); err != nil {
		t.Fatal(err)
	}

	var names []string
	for entry := range reply.parts("resources") {
		names = append(names, entry.text("type_name"))
	}
	if !slices.Equal(names, []string{"aws_lb", "aws_vpc"}) || !reply.part("server_capabilities").get("plan_destroy").Bool() {
		t.Errorf("merged to %v", reply.Interface())
	}
}
