// A race of two dice by a table, modulo 998244353. Usage: race GOAL
#include <cstdio>
#include <cstdlib>
#include <vector>
const long long P = 998244353, ONE_36TH = 859599304;
int main(int, char **argv) {
  int goal = atoi(argv[1]);
  std::vector<std::vector<int>> odds(goal + 1, std::vector<int>(goal + 1));
  for (int both = 2; both <= 2 * goal; both++)
    for (int mine = both > goal ? both - goal : 1; mine <= goal && mine < both; mine++) {
      long long ways = 0;
      for (int roll = 2; roll <= 12; roll++)
        ways += (6 - abs(roll - 7)) * (mine <= roll ? 1 : P + 1 - odds[both - mine][mine - roll]);
      odds[mine][both - mine] = ways % P * ONE_36TH % P;
    }
  printf("%d\n", odds[goal][goal]);
}
