hello: hello.c
	$(CC) -Wall -O0 -o hello hello.c

clean:
	rm -f hello
