// `operation`: 0 add, 1 subtract, 2 multiply, 3 divide, 4 power, 5 minimum, 6 maximum, 7 greater.
float calculate(float a, float b, int operation) {
    float result = a + b;
    if (operation == 1) {
        result = a - b;
    } else if (operation == 2) {
        result = a * b;
    } else if (operation == 3) {
        result = b == 0.0 ? 0.0 : a / b;
    } else if (operation == 4) {
        result = min(pow(max(a, 1e-12), b), 1e12);
    } else if (operation == 5) {
        result = min(a, b);
    } else if (operation == 6) {
        result = max(a, b);
    } else if (operation == 7) {
        result = a > b ? 1.0 : 0.0;
    }
    return result;
}
