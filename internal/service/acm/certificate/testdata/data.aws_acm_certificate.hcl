read = ["acm:DescribeCertificate", "acm:GetCertificate", "acm:ListCertificates", "acm:ListTagsForCertificate"]

unsent = {
  most_recent = "The fixtures have one certificate. TestChoice covers it."
  tags        = "The fixtures' certificate has no tags. TestChoice covers it."
}

moto_lacks    = { "step 2" = "It issues a certificate only after a minute." }
account_lacks = { "step 1" = "It needs a certificate." }
