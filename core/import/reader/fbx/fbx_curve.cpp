#include "core/import/reader/fbx/fbx_curve.h"

#include <bit>

namespace celsmith {
namespace {

enum KeyFlags : quint32 {
    Stepped = 0x2,
    Cubic = 0x8,
    StepsAtOnce = 0x100, ///< Of a stepped key: it takes the next one's value.
    HasTension = 0x200,
    HasOwnSlopes = 0x400,
    FlatBesideItsEqual = 0x1000,
    NeverOvershoots = 0x4000,
    WeightedOut = 0x1000000,
    WeightedIntoNext = 0x2000000,
    HasVelocity = 0x30000000,
};

double bezier(double from, double first, double second, double to, double share) {
    const double rest = 1 - share;
    return rest * rest * (rest * from + 3 * share * first) + share * share * (3 * rest * second + share * to);
}

} // namespace

FbxCurve::FbxCurve(const FbxObject& curve, const FbxDocument& document) {
    const auto list = [&](const char* name) { return curve.record->child(name).numbers(); };
    const std::vector<double> times = list("KeyTime");
    const std::vector<double> values = list("KeyValueFloat");
    // Runs of keys share their flags and four floats: two slopes, two weights packed in one, and speeds.
    const std::vector<double> runs = list("KeyAttrRefCount");
    const std::vector<double> flags = list("KeyAttrFlags");
    const std::vector<double> data = list("KeyAttrDataFloat");
    const auto floatAt = [&](size_t i) {
        return i >= data.size()           ? 0
               : document.hasSlopesAsBits ? std::bit_cast<float>(quint32(qint64(data[i])))
                                          : float(data[i]);
    };
    for (const auto& [name, side] : {std::pair("Pre-Extrapolation", &m_before), {"Post-Extrapolation", &m_after}}) {
        const FbxRecord& stated = curve.record->child(name);
        const double rounds = stated.child("Repetition").number();
        *side = {char(stated.child("Type").whole()), rounds < 0 ? std::numeric_limits<double>::max() : rounds};
    }
    size_t run = 0;
    double keysInRun = 0;
    for (size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
        if (run < runs.size() && ++keysInRun > runs[run]) {
            ++run;
            keysInRun = 1;
        }
        Key key{times[i] / document.ticksASecond, values[i], run < flags.size() ? quint32(qint64(flags[run])) : 0,
                floatAt(4 * run), floatAt(4 * run + 1)};
        const auto weights = std::bit_cast<quint32>(floatAt(4 * run + 2));
        key.weightOut = key.flags & WeightedOut ? (weights & 0xffffU) / 1e4 : key.weightOut;
        key.weightIntoNext = key.flags & WeightedIntoNext ? (weights >> 16U) / 1e4 : key.weightIntoNext;
        if (std::isfinite(key.value) && (m_keys.empty() || key.time > end())) {
            m_keys.push_back(key);
        }
    }
    for (size_t i = 0; i < m_keys.size(); ++i) {
        m_isApproximate |= (m_keys[i].flags & Cubic) != 0 && (m_keys[i].flags & (HasTension | HasVelocity)) != 0;
        if ((m_keys[i].flags & (Cubic | HasOwnSlopes)) == Cubic) {
            m_keys[i].slopeOut = automaticSlope(i);
            if (i > 0) {
                m_keys[i - 1].slopeIntoNext = m_keys[i].slopeOut;
            }
        }
    }
}

double FbxCurve::automaticSlope(size_t key) const {
    const auto slope = [&](size_t from, size_t to) {
        return from == to ? 0 : (m_keys[to].value - m_keys[from].value) / (m_keys[to].time - m_keys[from].time);
    };
    const size_t before = key > 0 ? key - 1 : key;
    const size_t after = std::min(key + 1, m_keys.size() - 1);
    const double across = slope(before, after);
    if ((m_keys[key].flags & NeverOvershoots) == 0) {
        const auto isLevelWith = [&](size_t other) {
            return other != key && std::abs(m_keys[other].value - m_keys[key].value) <= 0.05;
        };
        return m_keys[key].flags & FlatBesideItsEqual && (isLevelWith(before) || isLevelWith(after)) ? 0 : across;
    }
    const double steepest = 3 * std::min(std::abs(slope(before, key)), std::abs(slope(key, after)));
    return slope(before, key) * slope(key, after) > 0 ? std::clamp(across, -steepest, steepest) : 0;
}

bool FbxCurve::changes() const {
    return std::ranges::any_of(m_keys, [&](const Key& key) { return key.value != m_keys.front().value; });
}

double FbxCurve::at(double time) const {
    const bool isBefore = time < start();
    const Extrapolation& beyond = isBefore ? m_before : m_after;
    const double length = end() - start();
    if ((!isBefore && time <= end()) || !beyond.moves() || length <= 0) {
        return betweenKeys(time);
    }
    if (beyond.kind == Extrapolation::KeepSlope) {
        const double edge = isBefore ? start() : end();
        const double inward = length * (isBefore ? 1e-3 : -1e-3);
        return betweenKeys(edge) + (betweenKeys(edge + inward) - betweenKeys(edge)) / inward * (time - edge);
    }
    const double laps = std::clamp((time - start()) / length, -beyond.rounds, beyond.rounds + 1);
    const double lap = std::min(std::floor(laps), beyond.rounds);
    const bool isBackward = beyond.kind == Extrapolation::Mirror && std::fmod(lap, 2) != 0;
    const double gained =
        beyond.kind == Extrapolation::RepeatOnward ? lap * (m_keys.back().value - m_keys.front().value) : 0;
    return betweenKeys(isBackward ? end() - (laps - lap) * length : start() + (laps - lap) * length) + gained;
}

double FbxCurve::betweenKeys(double time) const {
    // A key's time comes back rounded to a float, and must not fall just short of a step.
    const double rounding = std::max(std::abs(time), 1.0) * 2e-7;
    const auto next = std::ranges::upper_bound(m_keys, time + rounding, {}, &Key::time);
    if (next == m_keys.begin() || next == m_keys.end()) {
        return (next == m_keys.end() ? m_keys.back() : *next).value;
    }
    const Key& key = *std::prev(next);
    if (key.flags & Stepped) {
        return key.flags & StepsAtOnce && time > key.time + rounding ? next->value : key.value;
    }
    const double span = next->time - key.time;
    const double share = (time - key.time) / span;
    if ((key.flags & Cubic) == 0) {
        return glm::mix(key.value, next->value, share);
    }
    // Weights bend the time too, so the place along the curve is found by halving.
    double along = share;
    if (key.flags & (WeightedOut | WeightedIntoNext)) {
        along = 0.5;
        for (int halvings = 2; halvings < 30; ++halvings) {
            along += std::ldexp(bezier(0, key.weightOut, 1 - key.weightIntoNext, 1, along) < share ? 1 : -1, -halvings);
        }
    }
    return bezier(key.value, key.value + key.slopeOut * key.weightOut * span,
                  next->value - key.slopeIntoNext * key.weightIntoNext * span, next->value, along);
}

void FbxCurve::addSampleTimes(double origin, double duration, bool turns, std::set<float>& times) const {
    // Keys that were baked at a frame rate need nothing between them.
    constexpr double longestFrame = 1 / 23.0;
    // On one grid, so that the curves of a model share their samples. Every common frame rate but 25 lies on it.
    const auto fill = [&](double from, double to) {
        constexpr double samplesASecond = 120;
        constexpr double mostSamples = 7200;
        from = std::max(from - origin, 0.0);
        to = std::min(to - origin, duration);
        const double rate = std::min(samplesASecond, mostSamples / (to - from));
        for (int sample = 0; from < to && sample <= mostSamples && (std::ceil(from * rate) + sample) / rate < to;
             ++sample) {
            times.insert(float((std::ceil(from * rate) + sample) / rate));
        }
    };
    fill(m_before.moves() ? origin : start(), start());
    fill(end(), m_after.moves() ? origin + duration : end());
    for (size_t i = 0; i < m_keys.size(); ++i) {
        const Key& key = m_keys[i];
        times.insert(float(key.time - origin));
        if (i + 1 == m_keys.size()) {
            break;
        }
        const Key& next = m_keys[i + 1];
        const bool moves = next.value != key.value;
        const bool bends = key.flags & Cubic ? moves || key.slopeOut != 0 || key.slopeIntoNext != 0 : moves && turns;
        if (key.flags & Stepped) {
            // A jump is two samples with next to no time between them.
            const bool atOnce = key.flags & StepsAtOnce;
            const auto jump = float((atOnce ? key : next).time - origin);
            times.insert(jump + float(std::max(std::abs(jump) + std::abs(origin), 1.0)) * (atOnce ? 1e-6f : -1e-6f));
        } else if (bends && next.time - key.time > longestFrame) {
            fill(key.time, next.time);
        }
    }
}

} // namespace celsmith
