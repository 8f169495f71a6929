// The textbook loop with nothing generic in it: the ceiling to measure against.
// Arguments: population, generations, target, six numbers. Prints evaluations a second.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COUNT = 6, MAX_SIZE = 2 * COUNT - 1, RUNS = 20 };
typedef struct { uint8_t genes[MAX_SIZE], length; int64_t distance; } Tree;

static int64_t numbers[COUNT], target;
static uint64_t state = 1;

static int below(int bound) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 32) * bound >> 32;
}

static void grow(Tree *tree, int operators) {
  if (operators > 0) {
    int left = below(operators);
    grow(tree, left);
    grow(tree, operators - 1 - left);
  }
  tree->genes[tree->length++] = operators > 0 ? COUNT + below(4) : below(COUNT);
}

static void repair(Tree *tree) {
  int present = 0, seen = 0;
  for (int i = 0; i < tree->length; i++) present |= 1 << tree->genes[i];
  for (int i = 0; i < tree->length; i++) {
    uint8_t *gene = &tree->genes[i];
    if (*gene >= COUNT) continue;
    if (seen >> *gene & 1) {
      while (present >> *gene & 1) *gene = below(COUNT);
      present |= 1 << *gene;
    }
    seen |= 1 << *gene;
  }
}

static int64_t distance(const Tree *tree) {
  int64_t stack[COUNT];
  int depth = 0;
  for (int i = 0; i < tree->length; i++) {
    int gene = tree->genes[i];
    if (gene < COUNT) { stack[depth++] = numbers[gene]; continue; }
    int64_t right = stack[--depth], *left = &stack[depth - 1];
    if (gene == COUNT) *left += right;
    else if (gene == COUNT + 1) *left -= right;
    else if (gene == COUNT + 2) *left *= right;
    else *left = *left % right ? 0 : *left / right;
    if (*left < 1) return INT64_MAX;
  }
  return llabs(stack[0] - target);
}

static int better(const Tree *a, const Tree *b) {
  return a->distance < b->distance || (a->distance == b->distance && a->length < b->length);
}

static const Tree *tournament(const Tree *trees, int size) {
  const Tree *winner = &trees[below(size)];
  for (int drawn = 1; drawn < 3; drawn++) {
    const Tree *rival = &trees[below(size)];
    if (better(rival, winner)) winner = rival;
  }
  return winner;
}

static int subtree_start(const Tree *tree, int root) {
  for (int open = tree->genes[root] < COUNT ? 0 : 2; open > 0;) open += tree->genes[--root] < COUNT ? -1 : 1;
  return root;
}

static void cross(Tree *child, const Tree *mother, const Tree *father) {
  int cut = below(mother->length), donated = below(father->length);
  int start = subtree_start(mother, cut), from = subtree_start(father, donated);
  if (mother->length - (cut - start) + (donated - from) > MAX_SIZE) return;
  child->length = start;
  for (int i = from; i <= donated; i++) child->genes[child->length++] = father->genes[i];
  for (int i = cut + 1; i < mother->length; i++) child->genes[child->length++] = mother->genes[i];
}

static void breed(Tree *child, const Tree *parents, int size) {
  const Tree *mother = tournament(parents, size);
  *child = *mother;
  if (below(10) < 7) cross(child, mother, tournament(parents, size));
  if (below(10) < 3) {
    uint8_t *gene = &child->genes[below(child->length)];
    *gene = *gene < COUNT ? below(COUNT) : COUNT + below(4);
  }
}

int main(int argc, char **argv) {
  if (argc != 4 + COUNT) return 2;
  int size = atoi(argv[1]), generations = atoi(argv[2]);
  target = atoi(argv[3]);
  for (int i = 0; i < COUNT; i++) numbers[i] = atoi(argv[4 + i]);
  Tree *parents = calloc(size, sizeof(Tree)), *children = calloc(size, sizeof(Tree));
  long evaluations = 0;
  for (int run = 0; run < RUNS; run++) {
    for (int generation = 0; generation < generations; generation++) {
      children[0] = parents[0];
      for (int i = 1; i < size; i++) if (better(&parents[i], &children[0])) children[0] = parents[i];
      for (int i = generation > 0; i < size; i++, evaluations++) {
        if (generation > 0) breed(&children[i], parents, size);
        else { children[i].length = 0; grow(&children[i], below(COUNT)); }
        repair(&children[i]);
        children[i].distance = distance(&children[i]);
      }
      Tree *swap = parents;
      parents = children;
      children = swap;
    }
  }
  printf("%f\n", evaluations / ((double)clock() / CLOCKS_PER_SEC));
}
