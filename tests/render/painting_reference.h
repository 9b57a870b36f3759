#pragma once

// Watercolour and Oil on the CPU, a whole picture at a time, for an orthographic view along -Z with no mask.
// Oil lays its strokes down one after another, where the shader asks at each pixel which reach it.

#include "core/look/look.h"
#include "tests/support/pixels.h"

namespace celsmith::reference {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// A square of texels.
class Grid {
public:
    Grid(int side, const std::function<vec4(vec2)>& atMiddle) : m_side(side) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                m_texels.push_back(atMiddle(vec2(x, y) + 0.5f));
            }
        }
    }
    explicit Grid(const QImage& buffer)
        : Grid(buffer.width(), [&](vec2 at) { return texelOf(buffer, {int(at.x), int(at.y)}); }) {}

    int side() const { return m_side; }
    vec4& operator[](vec2 at) { return m_texels[indexOf(at)]; }
    vec4 operator[](vec2 at) const { return m_texels[indexOf(at)]; }

    vec4 between(vec2 at) const {
        const vec2 low = glm::floor(at - 0.5f);
        const vec2 part = at - 0.5f - low;
        const auto row = [&](float y) {
            return glm::mix((*this)[low + vec2(0, y)], (*this)[low + vec2(1, y)], part.x);
        };
        return glm::mix(row(0), row(1), part.y);
    }

private:
    size_t indexOf(vec2 at) const {
        return size_t(std::clamp(int(at.y), 0, m_side - 1)) * size_t(m_side) +
               size_t(std::clamp(int(at.x), 0, m_side - 1));
    }

    int m_side;
    std::vector<vec4> m_texels;
};

inline float greyOf(vec3 color) {
    return glm::dot(color, vec3(0.3, 0.59, 0.11));
}

inline float ramp(float low, float high, float x) {
    return std::clamp((x - low) / (high - low), 0.0f, 1.0f);
}

inline float softStep(float middle, float width, float x) {
    return glm::smoothstep(middle - width / 2, middle + width / 2, x);
}

inline vec2 spoke(float length, float degrees) {
    return length * vec2(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
}

inline quint32 cellBits(int x, int y, int z) {
    quint32 bits = quint32(x + 65536) * 73856093U + quint32(y + 65536) * 19349663U + quint32(z + 65536) * 83492791U;
    bits = (bits ^ (bits >> 15U)) * 739982445U;
    bits = (bits ^ (bits >> 12U)) * 695872825U;
    return (bits ^ (bits >> 15U)) & 65535U;
}

/// From -0.5 to 0.5.
inline float sheetNoise(vec2 point, int layer) {
    const int x = int(std::floor(point.x));
    const int y = int(std::floor(point.y));
    const float across = glm::smoothstep(0.0f, 1.0f, point.x - float(x));
    const auto row = [&](int at) {
        return std::lerp(float(cellBits(x, at, layer)), float(cellBits(x + 1, at, layer)), across);
    };
    return std::lerp(row(y), row(y + 1), glm::smoothstep(0.0f, 1.0f, point.y - float(y))) / 65535 - 0.5f;
}

inline float solidNoise(vec3 point) {
    const vec3 tilted = point * glm::mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0, 0.8, 0.6);
    const int layer = int(std::floor(tilted.z));
    return std::lerp(sheetNoise(tilted, layer), sheetNoise(tilted, layer + 1),
                     glm::smoothstep(0.0f, 1.0f, tilted.z - float(layer)));
}

struct Spot {
    vec3 pixels;
    float metresInPixel = 0; ///< 0 on the screen.

    float noise(float size, float seed) const {
        if (metresInPixel == 0) {
            return solidNoise(pixels / size + seed);
        }
        const float octave = std::floor(std::log2(size * metresInPixel));
        const auto inOctave = [&](float it) {
            return solidNoise(pixels * metresInPixel / std::exp2(it) + seed + 17.3f * it);
        };
        const float coarse = (1 - std::pow(std::exp2(octave) / (size * metresInPixel), 2.0f)) / 0.75f;
        return inOctave(octave) * std::sqrt(1 - coarse) + inOctave(octave + 1) * std::sqrt(coarse);
    }
};

/// What both nodes start from.
class Painting {
public:
    Painting(Node node, const QImage& scene, const QImage& geometry)
        : m_node(std::move(node)), m_scene(scene), m_geometry(geometry), m_scale(float(m_scene.side()) / 1080),
          m_simple(m_scene.side(), [this](vec2 at) { return evenestSectors(at); }) {}

protected:
    float value(const char* input) const { return float(m_node.number(input)); }
    vec2 placeOf(vec2 at) const { return at / m_scale - 540.0f; }
    bool isSolid(vec2 at) const { return std::abs(m_geometry[at].y) > 0.75f; }
    float shown(float size) const { return ramp(0.4f, 1.8f, size * m_scale); }
    vec4 paintAt(vec2 at) const {
        const vec4 light = m_scene.between(at);
        return {glm::sqrt(vec3(light) * light.a), light.a};
    }
    static vec3 colorOf(vec4 paint) { return vec3(paint) / std::max(paint.a, 1e-4f); }

    Node m_node;
    Grid m_scene;
    Grid m_geometry;
    float m_scale;
    Grid m_simple;

private:
    vec4 evenestSectors(vec2 at) const {
        const float radius = value("simplify") * m_scale;
        vec4 sum(0);
        float total = 0;
        for (int sector = 0; sector < 8; ++sector) {
            const float angle = 45.0f * float(sector);
            std::vector<vec4> taps;
            for (const vec2 tap : {vec2(0), vec2(0.45, 0), vec2(0.9, -0.3), vec2(0.9, 0.3)}) {
                taps.push_back(paintAt(at + spoke(tap.x * radius, angle) + spoke(tap.y * radius, angle + 90)));
            }
            const vec4 mean = (taps[0] + taps[1] + taps[2] + taps[3]) / 4.0f;
            float variance = 0;
            for (const vec4 tap : taps) {
                variance += glm::dot(tap - mean, tap - mean) / 4;
            }
            const float weight = std::pow(0.001f + variance, -2.0f);
            sum += mean * weight;
            total += weight;
        }
        return sum / total;
    }
};

class Watercolor : public Painting {
public:
    Watercolor(const Node& node, const QImage& scene, const QImage& geometry, const Camera& camera)
        : Painting(node, scene, geometry), m_camera(camera),
          m_wet(m_scene.side(), [this](vec2 at) { return m_simple[at] * wetnessAt(at); }),
          m_bled(m_scene.side() / 2, [this](vec2 at) { return runningTo(2.0f * at); }) {}

    /// In linear light.
    vec3 over(vec3 background, vec2 at) const {
        const vec2 place = placeOf(at);
        const vec2 stray = 1.4f * vec2(sheetNoise(place / 31.0f, 0), sheetNoise(place / 31.0f, 1)) +
                           0.6f * vec2(sheetNoise(place / 7.0f, 2), sheetNoise(place / 7.0f, 5));
        const vec2 source = at + stray * value("tremor") * m_scale;
        const auto onWhite = [](vec4 paint) { return vec3(paint) + 1.0f - paint.a; };
        const vec4 own = m_simple.between(source);
        float contrast = -greyOf(onWhite(own));
        for (int i = 0; i < 8; ++i) {
            const float radius = value("edge_width") * m_scale / float(1 + i % 2);
            contrast += greyOf(onWhite(m_simple.between(source + spoke(radius, 45.0f * float(i))))) / 8;
        }
        const vec4 run = 0.9f * m_bled.between(at / 2.0f);
        const vec4 paint = (own + (isSolid(at) ? 1 - own.a : 0)) * (1 - run.a) + run;
        const vec3 color = glm::min(colorOf(paint), glm::mix(onWhite(own), colorOf(paint), 0.3f));
        return glm::mix(wash(glm::sqrt(background), 0, {{place, 0}}, place),
                        wash(color, contrast * (1 - run.a), spotAt(at), place), paint.a);
    }

private:
    Spot spotAt(vec2 at) const {
        const auto metres = float(m_camera.orthoHeight / 1080);
        const vec2 place = placeOf(at);
        return isSolid(at) ? Spot{{place.x, -place.y, (float(m_camera.eye.z) - m_geometry[at].x) / metres}, metres}
                           : Spot{{place, 0}};
    }

    float wetnessAt(vec2 at) const {
        return softStep(0.55f - 1.1f * value("wetness"), 0.3f, spotAt(at).noise(1.3f * value("wash_size"), 79));
    }

    vec4 runningTo(vec2 at) const {
        const vec2 place = placeOf(at);
        const float reach =
            value("bleed") * (0.72f + 0.36f * sheetNoise(place / 13.0f, 7) + 0.2f * sheetNoise(place / 4.0f, 8));
        const vec2 here = at - 0.5f;
        vec4 sum(0);
        for (int i = 0; i < 20; ++i) {
            const vec2 source = at + spoke(reach * m_scale * (float(i) + 0.5f) / 20,
                                           240 * sheetNoise(place / 6.0f, 9) + 137.5f * float(i));
            const bool isBehind =
                isSolid(here) && m_geometry[source].x > m_geometry[here].x + 4 * reach * m_camera.orthoHeight / 1080;
            sum += m_wet.between(source) * (isBehind ? m_wet[here].a : 1) / 20.0f;
        }
        return sum;
    }

    vec3 drift(const Spot& spot, float tooth) const {
        const float size = value("wash_size");
        const float cloud = spot.noise(size, 5);
        const float hue = spot.noise(0.7f * size, 11);
        const float ripple = spot.noise(0.3f * size, 23);
        const float shore =
            hue - 0.6f * cloud + 0.4f * ripple + 0.13f * spot.noise(0.07f * size, 47) + 0.03f * tooth - 0.04f;
        const float pool =
            softStep(0, 0.02f, shore) * (0.3f + 0.55f * std::exp(-30 * std::abs(shore))) * ramp(-0.3f, 0.1f, cloud);
        return 1.2f * cloud + 0.45f * ripple + pool - 0.1f + vec3(0.55, -0.05, -0.55) * hue;
    }

    vec3 wash(vec3 color, float contrast, const Spot& spot, vec2 place) const {
        const float grain = value("paper_size");
        const Spot sheet{{place, 0}};
        const float tooth =
            (0.8f * sheet.noise(grain, 0) + 0.6f * sheet.noise(0.45f * grain, 31) * shown(0.45f * grain)) *
            shown(grain);
        const float slope = 2 * (Spot{sheet.pixels + 0.3f * grain}.noise(grain, 0) - sheet.noise(grain, 0));
        const float border = value("border");
        const float inside = border * (1.5f + 1.1f * sheetNoise(place / 170.0f, 3) +
                                       0.4f * sheetNoise(place / vec2(60, 14), 4) + 0.3f * tooth) -
                             glm::length(glm::max(glm::abs(place) - 540.0f + 2.5f * border, 0.0f));
        const float lightness = greyOf(color);
        const float thirst = 0.5f + spot.noise(0.8f * value("wash_size"), 67);
        const Spot streaks{{0.12f * place.x - 0.04f * place.y, place.y + 0.3f * place.x, 0}};
        const float streak = ramp(0, 0.45f, streaks.noise(0.1f * value("wash_size"), 59)) * ramp(0.55f, 0.9f, thirst);
        const float dryness = value("dry_brush") * (2.2f * streak + 2.6f * thirst * ramp(0.01f, 0.1f, -contrast)) *
                              ramp(0.25f, 0.7f, lightness);
        const float rim = ramp(0, 0.08f, contrast) * (0.4f + 0.6f * lightness) + 0.6f * std::exp(-std::abs(inside) / 4);

        const vec3 density = glm::exp(value("unevenness") * drift(spot, tooth)) *
                             (1 - value("dilution") * (0.7f + 0.3f * lightness)) * (1 + value("dark_edges") * rim) *
                             std::exp(-1.5f * value("granulation") * tooth * (1 - lightness / 2)) *
                             (1 - softStep(0.62f, 0.2f, dryness - 0.7f * tooth)) * softStep(0, 2.5f, inside);
        const vec3 pigment = glm::mix(vec3(0.06, 0.055, 0.1), vec3(1), color);
        return m_node.get<Color>("paper").linear() * glm::pow(pigment, 2.0f * density) *
               std::pow(1 + 0.08f * value("relief") * slope * shown(grain), 2.0f);
    }

    Camera m_camera;
    Grid m_wet;
    Grid m_bled;
};

/// For surfaces that face the eye.
class Oil : public Painting {
public:
    Oil(const Node& node, const QImage& scene, const QImage& geometry, vec3 background)
        : Painting(node, scene, geometry), m_size(value("stroke_size")),
          m_edges(m_scene.side() / 2, [this](vec2 at) { return edgeAt(2.0f * at); }),
          m_flow(m_scene.side() / 2, [this](vec2 at) { return flowAt(2.0f * at); }), m_front(m_simple),
          m_sky(m_scene.side(), [&](vec2) { return vec4(glm::sqrt(background), 1); }) {
        for (int layer = 0; layer < 3; ++layer) {
            for (const Stroke& stroke : strokesOf(layer, m_size * std::pow(0.52f, float(layer)))) {
                paintOnScene(stroke, layer);
            }
        }
        for (const auto& [layer, size] : {std::pair(3, 2.2f), {4, 1.3f}}) {
            for (const Stroke& stroke : strokesOf(layer, m_size * size)) {
                if (layer == 3 || glm::fract(5 * stroke.dice.w) < 0.4f) {
                    drag(stroke, directionOf(stroke, vec2(0)), 0.42f, [&](vec2 at, vec2, const Mark& mark) {
                        m_sky[at] =
                            glm::mix(m_sky[at], loaded({glm::sqrt(background), 1}, stroke, mark, 0.7f), mark.cover);
                    });
                }
            }
        }
    }

    /// In linear light.
    vec3 at(vec2 at) const {
        float sides = 0;
        for (const vec2 axis : {vec2(1, 0), vec2(0, 1)}) {
            const vec2 aside = axis * 0.13f * m_size * m_scale;
            sides = std::max(sides, std::min(greyOf(paintAt(at + aside)), greyOf(paintAt(at - aside))));
        }
        const float accent = ramp(0.02f, 0.1f, sides - greyOf(paintAt(at)) - (1 - m_scene[at].a)) *
                             std::min(value("detail") * (1.3f + sheetNoise(placeOf(at) / 9.0f, 16)), 1.0f);
        const vec4 paint = glm::mix(m_front[at], paintAt(at), accent);
        const auto lit = [&](vec3 color) { return glm::pow(color * weaveAt(placeOf(at)), vec3(2)); };
        return glm::mix(isSolid(at) ? vec3(m_scene[at]) : lit(m_sky[at]), lit(colorOf(paint)), paint.a);
    }

private:
    struct Stroke {
        vec2 middle; ///< On the sheet.
        float size;
        vec4 dice;
        int turn;
    };

    struct Mark {
        float cover;
        float light;
        float bristle;
    };

    static vec2 doubled(vec2 way) { return spoke(glm::dot(way, way), 2 * glm::degrees(std::atan2(way.y, way.x))); }

    vec4 edgeAt(vec2 at) const {
        const auto change = [&](vec2 axis) {
            const vec2 apart = axis * 0.15f * m_size * m_scale;
            return m_simple.between(at + apart) - m_simple.between(at - apart);
        };
        const vec4 across = change({1, 0});
        const vec4 down = change({0, 1});
        const float detail = std::hypot(glm::length(across), glm::length(down));
        vec2 flow(0);
        for (int channel = 0; channel < 4; ++channel) {
            flow += doubled({-down[channel], across[channel]}) / std::max(detail, 1e-4f);
        }
        return {flow + vec2(isSolid(at - 0.5f) ? 0.016 : 0, 0), detail, 0};
    }

    vec4 flowAt(vec2 at) const {
        vec4 sum(0);
        for (int i = 0; i < 16; ++i) {
            const vec2 aside = spoke(0.7f * m_size * m_scale * (float(i) + 0.5f) / 16, 137.5f * float(i));
            sum += m_edges.between((at + aside) / 2.0f) / 16.0f;
        }
        return sum;
    }

    static std::vector<Stroke> strokesOf(int layer, float size) {
        std::vector<Stroke> strokes;
        const int reach = int(540 / size) + 3;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const vec2 rolls = vec2(cellBits(x, y, layer), cellBits(x, y, layer + 8)) + 0.5f;
                const vec4 dice(rolls / 65536.0f, glm::fract(rolls / 256.0f));
                strokes.push_back({(vec2(x, y) + vec2(dice)) * size, size, dice, 7 * ((x & 3) + 4 * (y & 3)) % 16});
            }
        }
        std::ranges::sort(strokes, {}, &Stroke::turn);
        return strokes;
    }

    static vec2 directionOf(const Stroke& stroke, vec2 flow) {
        const vec2 pull = flow + doubled(spoke(1, 110 * sheetNoise(stroke.middle / 260.0f, 6) - 25)) * 0.006f;
        const vec2 whim = spoke(1, 360 * stroke.dice.z);
        const vec2 along = spoke(1, glm::degrees(std::atan2(pull.y, pull.x)) / 2);
        return glm::normalize(2 * glm::length(pull) * along * glm::dot(along, whim) + 0.0006f * whim);
    }

    /// Calls `touch` with each pixel under the stroke, and its offset from the middle in cells.
    void drag(const Stroke& stroke, vec2 direction, float width,
              const std::function<void(vec2, vec2, const Mark&)>& touch) const {
        const float cell = stroke.size * m_scale;
        const vec2 middle = (stroke.middle + 540.0f) * m_scale;
        const glm::ivec2 first = glm::max(middle - 1.5f * cell, 0.0f);
        const glm::ivec2 last = glm::min(middle + 1.5f * cell, float(m_scene.side() - 1));
        const vec2 side(-direction.y, direction.x);
        const float clear = ramp(2, 9, cell);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const vec2 at = vec2(x, y) + 0.5f;
                const vec2 offset = (at - middle) / cell;
                const float along = glm::dot(offset, direction) / (1.05f + 0.3f * stroke.dice.w);
                const float bend = (glm::fract(7 * stroke.dice.z) - 0.5f) * 0.7f * (along * along - 0.5f);
                const float across = (glm::dot(offset, side) / width + bend) / (1 - 0.17f * along);
                if (std::abs(along) < 1 && std::abs(across) < 1) {
                    const vec2 hairs(8 * width * across + 200 * stroke.dice.w, 0.6f * along);
                    const float bristle = sheetNoise(hairs, 12) * clear;
                    const float groove = sheetNoise(hairs + vec2(0.35, 0), 12) * clear - bristle;
                    const float rim = 1 - std::sqrt(std::hypot(along * along, across * across));
                    const float load = 1 - ramp(0.1f, 1, along) * (0.75f - 1.6f * bristle);
                    const vec2 outward =
                        side * std::pow(across, 3.0f) + direction * std::min(std::pow(along, 3.0f), 0.0f);
                    touch(at, offset,
                          {ramp(0, 0.06f + 2 / cell, rim - 0.08f * (0.5f - bristle)) * softStep(0.45f, 0.6f, load),
                           glm::dot(1.6f * groove * side - outward * clear, spoke(1, 45)), bristle});
                }
            }
        }
    }

    vec4 loaded(vec4 paint, const Stroke& stroke, const Mark& mark, float strength) const {
        const vec3 stray = glm::fract(vec3(13, 29, 47) * stroke.dice.w + stroke.dice.z) - 0.5f;
        const vec3 mixed = glm::mat3(0.3, 0.3, 0.3, 0.2, 0.02, -0.24, 0.06, -0.07, 0.06) * stray + mark.bristle / 4;
        const vec3 change = (value("variation") * mixed + 0.22f * value("impasto") * mark.light) * strength *
                            (1 - 0.6f * ramp(0.6f, 0.95f, greyOf(colorOf(paint))));
        return {glm::max(vec3(paint) + change * (0.7f * vec3(paint) + 0.15f * paint.a), 0.0f), paint.a};
    }

    void paintOnScene(const Stroke& stroke, int layer) {
        const vec2 middle = (stroke.middle + 540.0f) * m_scale;
        const vec4 flow = m_flow.between(middle / 2.0f);
        const vec4 own = m_simple.between(middle);
        const float need = layer == 0 ? 1 : ramp(0.7f, 1, flow.z * value("detail") * (layer == 1 ? 24.0f : 9.0f));
        const vec2 direction = directionOf(stroke, flow);
        const float looseness = value("looseness");
        drag(stroke, direction, 0.42f - 0.07f * float(layer), [&](vec2 at, vec2 offset, const Mark& mark) {
            const float overrun = looseness * (0.6f + mark.bristle / 2);
            const vec2 back =
                glm::mix(direction * std::clamp(glm::dot(offset, direction), -overrun, overrun), offset, looseness / 2);
            const float misfit = glm::distance(own, m_simple.between(at - back * stroke.size * m_scale));
            const float fit = 1 - softStep(0.24f - 0.04f * float(layer), 0.1f, misfit);
            m_front[at] = glm::mix(m_front[at], loaded(own, stroke, mark, 1), mark.cover * fit * need * own.a);
        });
    }

    float weaveAt(vec2 place) const {
        const vec2 threads = place / value("canvas_size");
        const vec2 slub(sheetNoise(threads * vec2(1, 0.2), 13), sheetNoise(threads * vec2(0.2, 1), 14));
        const vec2 wave = glm::sin(6.2832f * (threads + 0.35f * slub));
        return 1 + 0.07f * value("canvas") * (0.6f + 0.8f * sheetNoise(place / 45.0f, 15)) *
                       (glm::dot(wave, 0.6f + slub) + wave.x * wave.y / 2) * shown(value("canvas_size") / 2);
    }

    float m_size;
    Grid m_edges;
    Grid m_flow;
    Grid m_front;
    Grid m_sky;
};

} // namespace celsmith::reference
