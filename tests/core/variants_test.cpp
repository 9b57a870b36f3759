#include "core/base/json.h"
#include "core/compile/look_blend.h"
#include "core/compile/rig.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/overrides.h"
#include "core/look/edit/setting.h"
#include "core/look/io/look_file.h"
#include "core/look/palette.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

void set(Look& look, const QString& setting) {
    must(applySetting(look, setting));
}

Look withNight() {
    Look look = must(findLook("basic"));
    must(addVariant(look, "night"));
    applyPreset(look, builtInPreset(LookKind::Rig, "moonlight"), {});
    return look;
}

} // namespace

class VariantsTest : public QObject {
    Q_OBJECT

private slots:
    void editOfTheBaseReachesWhatIsNotOverridden() {
        Look look = withNight();
        set(look, "hull.width=9");
        look = withBaseShown(look);
        QCOMPARE(look.find("hull")->number("width"), must(findLook("basic")).find("hull")->number("width"));
        set(look, "hull.width=1");
        set(look, "bands.threshold=0.25");
        const Look night = withVariantShown(look, "night");
        QCOMPARE(night.find("hull")->number("width"), 9);
        QCOMPARE(night.find("bands")->number("threshold"), 0.25);
        QCOMPARE(rigLights(night).size(), 3);
        QCOMPARE(rigLights(look).size(), 1);
    }

    void fileHoldsOnlyDifferencesAndKeepsItsBytes() {
        Look look = withNight();
        const QByteArray text = printLook(look, {});
        const Json night = must(parseJson(text))["variants"]["night"];
        QCOMPARE(night["set"]["key.intensity"].get<double>(), 0.75);
        QVERIFY(!night["set"].contains("bands.threshold"));
        QVERIFY(night["nodes"].contains("edge"));
        const Look again = must(parseLook(text, {}));
        QCOMPARE(shownVariantName(again), "night");
        QCOMPARE(printLook(again, {}), text);
        QVERIFY(differences(again, look).empty());
        set(look, "key.intensity=0.5");
        const auto before = text.split('\n');
        QCOMPARE(std::ranges::count_if(std::views::zip(before, printLook(look, {}).split('\n')),
                                       [](const auto& lines) { return std::get<0>(lines) != std::get<1>(lines); }),
                 1);
    }

    void overrideOutlastsTheBasePassingThroughIt() {
        Look look = withBaseShown(withNight());
        set(look, "key.intensity=0.75");
        look = withBaseShown(withVariantShown(must(parseLook(printLook(look, {}), {})), "night"));
        set(look, "key.intensity=2");
        QCOMPARE(withVariantShown(look, "night").find("key")->number("intensity"), 0.75);
    }

    void overrideIsRevertedOrMovedToTheBase() {
        Look look = withNight();
        const auto listed = [&](const QString& subject) {
            const std::vector<Difference> all = overridesOf(look);
            const auto found = std::ranges::find(all, subject, &Difference::subject);
            return found == all.end() ? Difference() : *found;
        };
        must(listed("key: Intensity").revert(look));
        must(moveToBase(look, listed("key: Azimuth")));
        QVERIFY(!listed("key: Intensity").revert && !listed("key: Azimuth").revert && listed("key: Colour").revert);
        QCOMPARE(withBaseShown(look).find("key")->number("azimuth"), 30);
        editBase(look, [](Look& base) {
            set(base, "key.intensity=3");
            set(base, "key.azimuth=-5");
        });
        QCOMPARE(look.find("key")->number("intensity"), 3);
        QCOMPARE(look.find("key")->number("azimuth"), -5);
    }

    void renamedNodeKeepsItsOverrides() {
        for (const char* shown : {"base", "night"}) {
            Look look = withVariantShown(withNight(), shown);
            must(renameNode(look, "key", "moon"));
            QVERIFY(!renameNode(look, "moon", "edge"));
            QVERIFY(withBaseShown(look).find("moon"));
            QCOMPARE(withVariantShown(look, "night").find("moon")->number("intensity"), 0.75);
        }
    }

    void baseMayLoseOrGainNodesUnderAVariant() {
        Look look = withBaseShown(withNight());
        QCOMPARE(freeNodeId(look, "edge"), "edge_2");
        removeNodes(look, {"key"});
        applyPreset(look, builtInPreset(LookKind::Material, "glossy"), "toon");
        const Look night = withVariantShown(must(parseLook(printLook(look, {}), {})), "night");
        QVERIFY(!night.find("key") && night.find("edge"));
        QCOMPARE(nodesIn(night, "toon"), nodesIn(look, "toon"));
    }

    void variantMayHaveAnotherMaterialGraph() {
        Look look = withNight();
        applyPreset(look, builtInPreset(LookKind::Material, "three-tone"), "toon");
        const Look again = must(parseLook(printLook(look, {}), {}));
        QVERIFY(differences(again, look).empty());
        QVERIFY(differences(withBaseShown(again), must(findLook("basic"))).empty());
    }

    void paletteAndFollowersPassAnOverrideOn() {
        Look look = must(findLook("basic"));
        linkSwatch(look, {"bands", "shade"}, "shadow");
        must(addVariant(look, "night"));
        setNodeValue(look, {"bands", "shade"}, Color{1, 2, 3});
        set(look, "bands.threshold=0.125");
        QString follower;
        editBase(look, [&](Look& base) {
            linkSwatch(base, {"hull", "color"}, "shadow");
            follower = overrideForPart(base, {"bands", "softness"}, {"hair"});
        });
        QCOMPARE(look.find("hull")->get<Color>("color").hex(), "#010203");
        QCOMPARE(look.find(follower)->number("threshold"), 0.125);
        QVERIFY(look.variants.front().overrides.keys() == QStringList{"bands"});
    }

    void aVariantsOwnNodesFollowThePaletteAndTheirLeaders() {
        Look look = must(findLook("basic"));
        linkSwatch(look, {"bands", "shade"}, "shadow");
        must(addVariant(look, "night"));
        const QString follower = overrideForPart(look, {"bands", "softness"}, {"hair"});
        linkSwatch(look, {addNode(look, "rim", "toon"), "color"}, "shadow");
        look.find(follower)->set("push", 0.5);
        look = withBaseShown(look);
        setSwatch(look, "shadow", {1, 2, 3});
        set(look, "bands.threshold=0.125");
        set(look, "bands.softness=0.25");
        for (const Look& base : {look, must(parseLook(printLook(look, {}), {}))}) {
            const Look night = withVariantShown(base, "night");
            QCOMPARE(swatchOf(night, *night.find("rim"), "color"), "shadow");
            QCOMPARE(night.find("rim")->get<Color>("color").hex(), "#010203");
            QCOMPARE(night.find(follower)->number("threshold"), 0.125);
            QCOMPARE(night.find(follower)->number("softness"), 0);
            QCOMPARE(night.find(follower)->number("push"), 0.5);
        }
    }

    void blendPassesEvenlyAndFadesLights() {
        Look day = withBaseShown(withNight());
        set(day, "key.azimuth=170");
        Look night = withVariantShown(day, "night");
        set(night, "key.azimuth=-150");
        const Look blend = blendLooks(day, night, 0.25);
        COMPARE_NEAR(std::abs(blend.find("key")->number("azimuth")), 180, 1e-4);
        COMPARE_NEAR(blend.find("key")->number("intensity"), 0.9375, 1e-6);
        COMPARE_NEAR(blend.find("edge")->number("intensity"), 0.0625, 1e-6);
        COMPARE_NEAR(blendLooks(day, night, 0.75).find("edge")->number("intensity"), 0.1875, 1e-6);
        QVERIFY(differences(blendLooks(day, night, 0), day).empty());
        QVERIFY(differences(blendLooks(day, night, 1), night).empty());
    }

    void rigBringsItsSkyAndGround() {
        Look look = must(findLook("anime"));
        const Look& moonlight = builtInPreset(LookKind::Rig, "moonlight");
        applyPreset(look, moonlight, {});
        QVERIFY(look.find("background")->values == moonlight.find("background")->values);
        QVERIFY(look.find("ground")->value("color") == moonlight.find("ground")->value("color"));
        QCOMPARE(look.find("ground")->number("size"), 1.5);
        QVERIFY(must(extractPreset(look, LookKind::Rig, {})).find("background"));
    }

    void faultInAVariantIsNamed() {
        const auto errorWith = [](const Json& night) {
            Json json = must(parseJson(printLook(must(findLook("basic")), {})));
            json["variants"]["night"] = night;
            return errorOf(parseLook(printJson(json), {}));
        };
        VERIFY_CONTAINS(errorWith({{"set", {{"kee.color", "#fff"}}}}), "variants.night.set.kee.color: the node");
        VERIFY_CONTAINS(errorWith({{"set", {{"key.intensity", -1}}}}), "variants.night.set.key.intensity");
        VERIFY_CONTAINS(errorWith({{"wire", {"key.light > surface.color"}}}), "variants.night.wire");
        VERIFY_CONTAINS(errorWith({{"nodes", {{"more", {{"type", "material"}}}}}}), "exactly one surface");
    }
};

CELSMITH_TEST(VariantsTest)
#include "variants_test.moc"
