vec3 vertexColor(vec4 paintedColor) {
    return paintedColor.rgb;
}

float vertexChannel(vec4 paintedColor, int channel) {
    return channelOf(paintedColor, channel);
}
