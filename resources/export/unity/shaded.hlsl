// What the screen chain reads.
struct Buffers {
{{targets}}};

struct Shaded {
    float3 normal;
    float depth;
    Buffers buffers;
};

