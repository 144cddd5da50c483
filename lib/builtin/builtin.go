// Package builtin holds the models that are part of the tools, as the bytes of
// their files. The linker leaves out those that a tool does not use.
package builtin
