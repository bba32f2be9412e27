"""python -m spectroface runs the program."""

from _spectroface_launch import main

main()
