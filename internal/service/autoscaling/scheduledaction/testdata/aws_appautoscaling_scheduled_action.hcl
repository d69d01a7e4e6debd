read  = ["application-autoscaling:DescribeScheduledActions"]
write = ["application-autoscaling:DeleteScheduledAction", "application-autoscaling:PutScheduledAction"]
