# Reads a text trace. For each send of a selector that matches `wanted`, prints the owner of the
# method that it reaches, the selector and the body. Copies of a class count as the class.
$1 == "class" { parent[$2] = $3 }
$1 == "method" { body[$2, $3] = $4 }
($1 == "send" || $1 == "super") && substr($4, 2) ~ "^(" wanted ")$" {
    for (owner = $3; owner != "" && !((owner, $4) in body);)
        owner = parent[owner]
    found = body[owner, $4]
    sub(/~[0-9]+$/, "", owner)
    print owner, substr($4, 2), found
}
