name: A difference from hashicorp/aws
description: This provider plans, reads or refuses something otherwise than hashicorp/aws does, and no guide says so.
body:
  - type: markdown
    attributes:
      value: |
        In the configuration's folder, run `terraform-provider-aws compare -report=report.txt`, with any arguments of your plan after `--`.
        It changes nothing in AWS or in your state. Until the fault is mended, `TF_AWS_STOCK_TYPES=TYPE` hands a type to hashicorp/aws.
  - type: textarea
    id: report
    attributes:
      label: The content of report.txt
      description: It has versions, types and attribute paths, and no names, ids or values. Do not paste compare's other output, a plan or a state.
      render: text
    validations:
      required: true
  - type: dropdown
    id: repeats
    attributes:
      label: Does a second run show it too?
      description: AWS may change between the two plans.
      options: ["Yes", "No"]
    validations:
      required: true
  - type: textarea
    id: more
    attributes:
      label: What else can you say in public?
      description: For example the arguments concerned, with made-up values, or the kind of value that each provider gave.
