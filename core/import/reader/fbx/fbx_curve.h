#pragma once

#include "core/import/reader/fbx/fbx_document.h"

#include <set>

namespace celsmith {

/// One number over time, in seconds.
class FbxCurve {
public:
    FbxCurve(const FbxObject& curve, const FbxDocument& document);

    bool isEmpty() const { return m_keys.empty(); }
    bool changes() const;
    /// Whether it has tension, bias or velocity, which are not followed.
    bool isApproximate() const { return m_isApproximate; }
    /// It must not be empty.
    double at(double time) const;
    double start() const { return m_keys.front().time; }
    double end() const { return m_keys.back().time; }
    /// Adds the moments, counted from `origin` up to `duration`, between which straight lines follow it. `turns` is for
    /// an angle, along which a pivoted model moves in an arc.
    void addSampleTimes(double origin, double duration, bool turns, std::set<float>& times) const;

private:
    /// With the stretch that leads to the next key.
    struct Key {
        double time = 0;
        double value = 0;
        quint32 flags = 0;
        double slopeOut = 0;
        double slopeIntoNext = 0;
        double weightOut = 1 / 3.0;
        double weightIntoNext = 1 / 3.0;
    };

    /// What it does before its first key or after its last.
    struct Extrapolation {
        enum Kind : char { Repeat = 'R', RepeatOnward = 'A', Mirror = 'M', KeepSlope = 'K' };

        char kind = 0;
        double rounds = 0;
        bool moves() const {
            return rounds > 0 && (kind == Repeat || kind == RepeatOnward || kind == Mirror || kind == KeepSlope);
        }
    };

    double automaticSlope(size_t key) const;
    double betweenKeys(double time) const;

    std::vector<Key> m_keys;
    Extrapolation m_before, m_after;
    bool m_isApproximate = false;
};

} // namespace celsmith
