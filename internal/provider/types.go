package provider

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
)

func engineTable() resource.Table {
	return resource.Table{Resources: builders(resources), DataSources: builders(dataSources), Actions: actions}
}

func builders[T any](rows map[string]row[T]) map[string]func() *T {
	byName := make(map[string]func() *T, len(rows))
	for name, r := range rows {
		byName[name] = r.build
	}
	return byName
}

// Resources builds every resource type, by name.
func Resources() map[string]*resource.Type { return buildAll(resources) }

// DataSources builds every data source that the engine serves, by name.
func DataSources() map[string]*resource.DataSource { return buildAll(dataSources) }

func buildAll[T any](rows map[string]row[T]) map[string]*T {
	built := make(map[string]*T, len(rows))
	for name, r := range rows {
		built[name] = r.build()
	}
	return built
}

// Ownership returns the rules for who serves each type: the table's marks, and the user's environment variables.
func Ownership() ownership.Rules {
	marks := map[string]ownership.Mark{}
	for _, name := range declared.Names() {
		marks[name] = ownership.DeclaredOnly
	}
	for name, r := range resources {
		if marks[name] = r.mark; r.build().List.Each != nil {
			marks[ownership.ListPrefix+name] = r.mark
		}
	}
	for name, r := range dataSources {
		marks[ownership.DataPrefix+name] = r.mark
	}
	for name, mark := range frameworkDataSources {
		marks[ownership.DataPrefix+name] = mark
	}
	for name := range actions {
		marks[ownership.ActionPrefix+name] = ownership.NotInStock
	}
	return ownership.FromEnvironment(marks)
}

// Ownership gives the same rules to package delegate, which does not import this one.
func (*Provider) Ownership() ownership.Rules { return Ownership() }
