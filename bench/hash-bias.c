// The exact bias of a 16-bit function, counted plainly over every input and every pair of bits.
// Compiled after a definition of hash(). Prints the bias, and the CPU milliseconds of one count.
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { BITS = 16, INPUTS = 1 << BITS, ROUNDS = 20 };

static double bias(void) {
  int flips[BITS][BITS] = {{0}};
  for (int x = 0; x < INPUTS; x++) {
    int plain = hash(x);
    for (int j = 0; j < BITS; j++) {
      int changed = plain ^ hash(x ^ 1 << j);
      for (int k = 0; k < BITS; k++) flips[j][k] += changed >> k & 1;
    }
  }
  double squares = 0;
  for (int j = 0; j < BITS; j++)
    for (int k = 0; k < BITS; k++) squares += pow(flips[j][k] / (INPUTS / 2.0) - 1, 2);
  return 1000 * sqrt(squares / (BITS * BITS));
}

int main(void) {
  // Through a volatile pointer, so that the compiler cannot merge the rounds.
  double (*volatile count)(void) = bias;
  double result = 0;
  clock_t start = clock();
  for (int round = 0; round < ROUNDS; round++) result = count();
  printf("%.12f %f\n", result, 1000.0 * (clock() - start) / CLOCKS_PER_SEC / ROUNDS);
  return 0;
}
