import {
  to = aws_security_group.example
  id = "sg-0123456789abcdef0"
}
