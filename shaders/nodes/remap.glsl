float remap(float value, float fromLow, float fromHigh, float toLow, float toHigh) {
    return mix(toLow, toHigh, progress(fromLow, fromHigh, value));
}
