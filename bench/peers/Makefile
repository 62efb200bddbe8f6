# Needs Debian's libhypre-dev, which is built on Open MPI.
BIN := ../../.build/peers
CFLAGS := -O3 -march=native -Wall -Wextra
CFLAGS += $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512)

.PHONY: hypre sor
hypre sor: %: $(BIN)/%

$(BIN)/hypre: hypre.c system.h | $(BIN)
	mpicc.openmpi $(CFLAGS) -isystem /usr/include/hypre -o $@ $< -lHYPRE -lm

$(BIN)/sor: sor.c | $(BIN)
	gcc $(CFLAGS) -fopenmp -o $@ $< -lm

$(BIN):
	mkdir -p $@
