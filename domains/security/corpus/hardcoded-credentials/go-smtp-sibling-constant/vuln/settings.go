package main

const phrase = "marmalade77"
