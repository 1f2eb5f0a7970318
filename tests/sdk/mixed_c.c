int twice(int number) {
  return ^{
    return 2 * number;
  }();
}
