package classeval;

import java.util.Random;
import weka.core.Utils;

/** Draws the bags that Bagging draws, by Walker's alias method, from one table for all of them. */
final class Bags {
  /** By row: a draw that falls on it takes it if it is below this, and else takes its alias. */
  private final double[] limits;
  private final int[] aliases;
  private final int draws;

  Bags(double[] weights, int percent) {
    int rows = weights.length;
    draws = (int) (rows * (percent / 100.0));
    limits = weights.clone();
    Utils.normalize(limits);
    aliases = new int[rows];
    // Light rows fill the queue from the front, and heavy ones from the back.
    int[] queue = new int[rows];
    int light = 0;
    int heavy = rows;
    for (int row = 0; row < rows; row++) {
      limits[row] *= rows;
      queue[limits[row] < 1 ? light++ : --heavy] = row;
    }
    for (int next = 0; light > 0 && heavy < rows && next < rows - 1; next++) {
      int giver = queue[heavy];
      aliases[queue[next]] = giver;
      limits[giver] += limits[queue[next]] - 1;
      if (limits[giver] < 1) {
        heavy++;
      }
    }
    for (int row = 0; row < rows; row++) {
      limits[row] += row;
    }
  }

  /** How often each row is in one bag. */
  int[] draw(Random random) {
    int[] times = new int[limits.length];
    for (int i = 0; i < draws; i++) {
      double place = limits.length * random.nextDouble();
      int row = (int) place;
      times[place < limits[row] ? row : aliases[row]]++;
    }
    return times;
  }
}
