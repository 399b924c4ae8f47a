# Prints each key by which a pod, in YAML or JSON, names an API object. A host has no YAML parser to do it properly.
BEGIN {
  objects = "secret|secretRef|secretKeyRef|configMap|configMapRef|configMapKeyRef|imagePullSecrets|azureFile|csi|glusterfs"
  objects = objects "|serviceAccountToken|persistentVolumeClaim|ephemeral|resourceClaims|clusterTrustBundle|podCertificate"
  objects = "^(" objects ") *: *($|[{*&]|\\[ *($|[^] ]))"
  names = "^serviceAccount(Name)? *: *[A-Za-z0-9*&]"
}

# Drops the quotes around a word, and all other quoted text, which may hold anything.
function unquote(rest,    done, inner) {
  while (match(rest, /"([^"\\]|\\.)*"|'[^']*'/)) {
    inner = substr(rest, RSTART + 1, RLENGTH - 2)
    done = done substr(rest, 1, RSTART - 1) (inner ~ /^[A-Za-z]*$/ ? inner : "text")
    rest = substr(rest, RSTART + RLENGTH)
  }
  return done rest
}

{ gsub(/[\t\r]/, " ") }

# The lines of a block of text, such as a script.
text_from && match($0, /^ */) && (RLENGTH >= text_from || !NF) { next }

{
  line = unquote($0)
  sub(/(^| )#.*/, "", line)
  text_from = 0
  if (line ~ /[:-] +[|>][-+0-9]* *$/) {
    match(line, line ~ /: +[|>]/ ? "^[ -]*" : "^ *")
    text_from = RLENGTH + 1
  }
  for (sub(/^[ -]*/, "", line); line != ""; sub(/^[^[{,]*[[{,]? */, "", line)) {
    if ((line ~ objects || line ~ names) && line !~ /^[A-Za-z]+ *: *null *($|[,}])/) print substr(line, 1, match(line, / *:/) - 1)
  }
}
