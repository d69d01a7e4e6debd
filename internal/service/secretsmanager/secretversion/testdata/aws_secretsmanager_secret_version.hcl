read  = ["secretsmanager:GetSecretValue", "secretsmanager:ListSecretVersionIds"]
write = ["secretsmanager:PutSecretValue", "secretsmanager:UpdateSecretVersionStage"]

# An import reads no value, because the configuration may have it as write-only.
unread = ["secret_string", "secret_binary", "has_secret_string_wo", "secret_string_wo_version"]

stays = "AWS has no call that deletes a version. One that has lost its labels can still be read."
