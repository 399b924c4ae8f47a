name: plimsoll-languages
description: One stack, here in Go
runtime: go
