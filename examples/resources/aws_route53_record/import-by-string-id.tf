import {
  to = aws_route53_record.example
  id = "Z4KAPRWWNC7JR_www.example.com_A"
}
