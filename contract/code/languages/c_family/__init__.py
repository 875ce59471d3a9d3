"""What the lowerings of Java, Go, C and C++ share. It is no language itself."""
