package classeval;

/** The weight of some rows, and the weighted sums of their targets and of the squares of those. */
final class Moments {
  double weight;
  double sum;
  double squares;

  Moments() {}

  Moments(double weight, double sum, double squares) {
    set(weight, sum, squares);
  }

  void set(double weight, double sum, double squares) {
    this.weight = weight;
    this.sum = sum;
    this.squares = squares;
  }

  /** So many, all empty. */
  static Moments[] several(int count) {
    Moments[] several = new Moments[count];
    for (int i = 0; i < count; i++) {
      several[i] = new Moments();
    }
    return several;
  }

  static Moments together(Moments[] parts) {
    Moments all = new Moments();
    for (Moments part : parts) {
      all.weight += part.weight;
      all.sum += part.sum;
      all.squares += part.squares;
    }
    return all;
  }

  void add(double target, double rowWeight) {
    weight += rowWeight;
    sum += target * rowWeight;
    squares += target * target * rowWeight;
  }

  /** The weighted sum of squared distances from the mean; not a number without weight. */
  double scatter() {
    return squares - sum * sum / weight;
  }

  /** The same for a branch, which adds nothing if it has no weight. */
  static double scatterOfBranch(double weight, double sum, double squares) {
    return weight > 0 ? squares - sum * sum / weight : 0;
  }

  double scatterOfBranch() {
    return scatterOfBranch(weight, sum, squares);
  }

  /** The mean target or, without weight, that of all rows. */
  double meanOr(Moments all) {
    return weight > 0 ? sum / weight : all.sum / all.weight;
  }
}
