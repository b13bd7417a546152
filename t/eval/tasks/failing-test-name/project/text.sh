#!/bin/sh
upper() { echo "$1" | tr "[:lower:]" "[:upper:]"; }
squeeze() { echo "$1" | tr -d " "; }
length() { echo "${#1}"; }
