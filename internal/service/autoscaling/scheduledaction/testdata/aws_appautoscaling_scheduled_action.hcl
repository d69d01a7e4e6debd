read  = ["application-autoscaling:DescribeScheduledActions"]
write = ["application-autoscaling:DeleteScheduledAction", "application-autoscaling:PutScheduledAction"]

moto_lacks = { "step 1" = "Its ListTagsForResource answers 500, and every read of a scalable target makes that call." }
