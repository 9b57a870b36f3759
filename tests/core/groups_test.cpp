#include "core/compile/compiled_scene.h"
#include "core/look/differences.h"
#include "core/look/edit/clipboard.h"
#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/look/edit/setting.h"
#include "core/look/groups/expansion.h"
#include "core/look/groups/group_ports.h"
#include "core/look/groups/grouping.h"
#include "core/look/groups/groups.h"
#include "core/look/io/look_file.h"
#include "core/look/palette.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/variants/variants.h"
#include "tests/support/parity.h"
#include "tests/support/random_looks.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

/// Every program that a look draws with, and every value that those read.
QString shadingOf(const Look& look) {
    static const auto scene = sceneOf({{cubeMesh()}});
    ImageCache images;
    const CompiledScene compiled = must(compileLook(look, scene, images));
    QString text;
    const auto add = [&](const Program& program, const Bindings& bindings) {
        text += program.key() + '\n';
        for (const Uniform& uniform : bindings.among(program.reads().names).uniforms) {
            const glm::vec4 value = uniform.source.in(compiled);
            text += QString("%1=%2,%3,%4\n").arg(uniform.name).arg(value.x).arg(value.y).arg(value.z);
        }
    };
    for (const CompiledMaterial& material : compiled.materials()) {
        for (const Program& program : {material.plan.surface, material.plan.hullVertex, material.plan.hullPixel}) {
            add(program, material.plan.bindings);
        }
    }
    std::ranges::for_each(compiled.screen().passes,
                          [&](const ScreenPassPlan& pass) { add(pass.program, pass.bindings); });
    return text;
}

Look reread(const Look& look) {
    return must(parseLook(printLook(look, {}), {}));
}

/// `basic`, whose Toon Bands are in the group `shading`, which shows their threshold and shade.
Look withShadingGroup() {
    Look look = must(findLook("basic"));
    must(renameGroup(look, look.find(must(groupNodes(look, {"bands"})))->type->id, "shading"));
    return look;
}

Value expandedValue(const Look& look, const QString& node, const QString& port) {
    return must(expandGroups(look)).find(node)->value(port);
}

} // namespace

class GroupsTest : public QObject {
    Q_OBJECT

private slots:
    void groupingAndUngroupingAnyNodesChangesNoShader() {
        QRandomGenerator random(18);
        int grouped = 0;
        int nested = 0;
        for (int round = 0; round < 25; ++round) {
            Look look = randomLook(random, 60);
            look.variants.clear();
            look.shownVariant.reset();
            const QString shading = shadingOf(look);
            for (int step = 0; step < 12; ++step) {
                const Node chosen = look.nodes[size_t(random.bounded(int(look.nodes.size())))];
                QStringList ids = nodesIn(look, chosen.material);
                ids.removeIf([&](const QString& id) { return id != chosen.id && random.bounded(2) == 0; });
                if (Look tried = look; groupNodes(tried, ids)) {
                    look = tried;
                    ++grouped;
                    nested += int(isGroupCanvas(chosen.material));
                    must(checkLook(look));
                    QCOMPARE(shadingOf(look), shading);
                }
            }
            const QByteArray text = printLook(look, {});
            look = reread(look);
            QCOMPARE(printLook(look, {}), text);
            QCOMPARE(shadingOf(look), shading);
            while (!groupsIn(look).empty()) {
                must(ungroup(look, QString(std::ranges::find_if(look.nodes, &Node::isGroup)->id)));
                QCOMPARE(shadingOf(reread(look)), shading);
            }
        }
        QCOMPARE_GT(grouped, 100);
        QCOMPARE_GT(nested, 20);
    }

    void ungroupingGivesBackTheSameGraph() {
        const Look before = must(findLook("basic"));
        Look look = before;
        QCOMPARE(must(ungroup(look, must(groupNodes(look, {"bands", "hull", "surface"})))),
                 QStringList({"bands", "hull"}));
        QVERIFY(differences(before, look).empty());
        QVERIFY(!printLook(look, {}).contains("group_"));
    }

    void eachUserHasValuesOfItsOwnAndSharesTheRest() {
        Look look = withShadingGroup();
        const QString second = duplicateNodes(look, {"shading"}).first();
        must(applySetting(look, second + ".threshold=0.8"));
        must(applySetting(look, "bands.push=0.25"));
        QCOMPARE(groupsIn(look).size(), 1);
        QCOMPARE(expandedValue(look, "shading/bands", "threshold"), Value(0.5));
        QCOMPARE(expandedValue(look, second + "/bands", "threshold"), Value(0.8));
        QCOMPARE(expandedValue(look, second + "/bands", "push"), Value(0.25));
        VERIFY_CONTAINS(errorOf(applySetting(look, "shading.threshold=2")), "from 0 to 1");

        must(makeGroupSingleUser(look, second));
        must(applySetting(look, "bands.push=0"));
        QCOMPARE(expandedValue(reread(look), second + "/bands_2", "push"), Value(0.25));
    }

    void aSliderIsAChangeOfValueAndAChoiceOneOfPlan() {
        Look look = withShadingGroup();
        must(showInput(look, {"bands", "combine"}));
        must(groupNodes(look, {"shading"}));
        const auto costOf = [&](const QString& setting) {
            Look edited = look;
            must(applySetting(edited, setting));
            return changesBetween(must(expandGroups(look)), must(expandGroups(edited)));
        };
        QCOMPARE(costOf("group.threshold=0.7").kind, ChangeKind::Value);
        QCOMPARE(costOf("group.threshold=0.7").nodes.size(), 1);
        QCOMPARE(costOf("group.combine=merge").kind, ChangeKind::Plan);
        VERIFY_CONTAINS(errorOf(celsmith::connect(
                            look, {{groupInputsOn(look, "group:shading")->id, "threshold"}, {"bands", "limit"}})),
                        "takes no wire");
    }

    void aBypassedGroupHandsOnItsFirstInput() {
        Look plain = must(findLook("basic"));
        Look look = withShadingGroup();
        must(applySetting(plain, "bands.bypass=true"));
        must(applySetting(look, "shading.bypass=true"));
        QCOMPARE(shadingOf(look), shadingOf(plain));
    }

    void portsCanBeRenamedAndHiddenWithNoChangeToAnyVariant() {
        Look look = must(findLook("basic"));
        linkSwatch(look, {"bands", "shade"}, "shadow");
        must(addVariant(look, "night"));
        must(applySetting(look, "bands.threshold=0.9"));
        setSwatch(look, "shadow", {1, 2, 3});
        const QString night = shadingOf(look);
        must(showVariant(look, "base"));
        const QString day = shadingOf(look);
        const auto isUnchanged = [&] {
            const Look saved = reread(look);
            return shadingOf(withVariantShown(saved, "base")) == day &&
                   shadingOf(withVariantShown(saved, "night")) == night;
        };
        must(groupNodes(look, {"bands"}));
        QVERIFY(isUnchanged());
        must(showVariant(look, "night"));
        must(renamePort(look, "group:group", "threshold", false, "Light edge"));
        must(renameGroup(look, "group:group", "skin"));
        QVERIFY(isUnchanged());
        VERIFY_CONTAINS(printLook(look, {}), "\"skin.light_edge\": 0.9");
        must(hideInput(look, "group:skin", "light_edge"));
        QVERIFY(isUnchanged());
        must(showInput(look, {"bands", "threshold"}));
        QVERIFY(isUnchanged());
        must(showVariant(look, "base"));
        must(ungroup(look, "skin"));
        QVERIFY(isUnchanged());
        QVERIFY(night != day);
    }

    void aVariantCanHaveAGroupOfItsOwn() {
        Look look = must(findLook("basic"));
        const QString day = shadingOf(look);
        must(addVariant(look, "night"));
        must(applySetting(look, must(groupNodes(look, {"bands"})) + ".threshold=0.9"));
        look = reread(look);
        QCOMPARE(expandedValue(look, "group/bands", "threshold"), Value(0.9));
        QCOMPARE(shadingOf(withBaseShown(look)), day);
        // As an exporter does.
        QCOMPARE(shadingOf(withVariantShown(must(expandGroups(withBaseShown(look))), "night")), shadingOf(look));
    }

    void aVariantsWireIsNotLostToAGroup() {
        Look look = must(findLook("basic"));
        must(addVariant(look, "flat"));
        must(celsmith::connect(look, {{"model", "color"}, {"surface", "color"}}));
        must(showVariant(look, "base"));
        VERIFY_CONTAINS(errorOf(groupNodes(look, {"bands"})), "the variant flat changes the wire");
    }

    void exportsAreTheSameWithAndWithoutGroups_data() {
        QTest::addColumn<QString>("target");
        for (const char* target : {"godot", "three", "unity", "unreal", "custom", "gltf"}) {
            QTest::newRow(target) << target;
        }
    }
    void exportsAreTheSameWithAndWithoutGroups() {
        QFETCH(QString, target);
        Shot shot = Shot(Piece{cubeMesh()}).chain("grade");
        shot.options.size = {32, 32};
        must(addVariant(shot.look, "night"));
        shot.set("bands.threshold=0.9 grade.exposure=-1");
        must(showVariant(shot.look, "base"));
        const Export plain = exportOf(shot, target);
        must(groupNodes(shot.look, {must(groupNodes(shot.look, {"bands"})), "hull"}));
        must(groupNodes(shot.look, {"grade"}));
        const Export grouped = exportOf(shot, target);
        QCOMPARE(grouped.files.keys(), plain.files.keys());
        for (const QString& file : plain.files.keys()) {
            if (target == "unreal" && file == "look.json") {
                // Its parameters are named after nodes, as the report's lines are.
                QCOMPARE(must(parseJson(grouped.files[file])).flatten().size(),
                         must(parseJson(plain.files[file])).flatten().size());
            } else {
                QVERIFY2(file.endsWith(".md") || grouped.files[file] == plain.files[file], qPrintable(file));
            }
        }
    }

    void cyclesAndWhatCannotBeGroupedAreRefused() {
        Look look = Shot(Piece{cubeMesh()}).add("rim").wire("bands.color", "rim.surface").look;
        VERIFY_CONTAINS(errorOf(groupNodes(look, {"model", "rim"})), "bands lies between");
        VERIFY_CONTAINS(errorOf(groupNodes(look, {"key", "toon"})), "stay outside groups");

        look = withShadingGroup();
        must(groupNodes(look, {"shading"}));
        must(pasteText(look, copyAsText(look, {"group"}), "group:shading", {}));
        VERIFY_CONTAINS(errorOf(checkLook(look)), "would hold itself");
        VERIFY_CONTAINS(errorOf(parseLook(printLook(look, {}), {})), "would hold itself");
        QVERIFY(!expandGroups(look));
    }

    void groupsThatMultiplyAreRefusedBeforeTheyFillMemory() {
        Look look = withShadingGroup();
        QStringList users{"shading"};
        for (int depth = 1; depth < deepestGroups; ++depth) {
            for (int copy = 0; copy < 3; ++copy) {
                users += duplicateNodes(look, {users.first()});
            }
            users = {must(groupNodes(look, users))};
        }
        VERIFY_CONTAINS(errorOf(checkLook(look)), "more than 2000 nodes");
    }

    void pastingBringsAGroupOnceAndKeepsAnotherOfItsName() {
        const Look source = withShadingGroup();
        const QString text = copyAsText(source, {"shading"});
        Look look = must(findLook("basic"));
        must(pasteText(look, text, "toon", {}));
        must(pasteText(look, text, "toon", {}));
        QCOMPARE(usersOf(look, "group:shading").size(), 2);

        must(applySetting(look, "bands_2.push=0.25"));
        const QString third = must(pasteText(look, text, "toon", {})).first();
        must(pasteText(look, text, "toon", {}));
        QCOMPARE(usersOf(look, "group:shading_2").size(), 2);
        QCOMPARE(expandedValue(look, "shading/bands_2", "push"), Value(0.25));
        QCOMPARE(expandedValue(look, third + "/bands_3", "push"), Value(0.0));
    }

    void presetsCarryTheirGroupsAndAFileOnlyThoseInUse() {
        Look source = withShadingGroup();
        must(applySetting(source, "shading.threshold=0.7"));
        for (const Look& preset :
             {must(extractPreset(source, LookKind::Material, "toon")), extractGroupPreset(source, "shading")}) {
            Look look = must(findLook("basic"));
            applyPreset(look, reread(preset), "toon");
            QCOMPARE(shadingOf(look), shadingOf(source));
        }
        removeNodes(source, {"shading"});
        QVERIFY(!printLook(source, {}).contains("shading"));
    }

    void compareListsChangesOnAndWithinAGroup() {
        const Look before = withShadingGroup();
        Look look = before;
        must(showInput(look, {"bands", "limit"}));
        must(applySetting(look, "shading.threshold=0.7"));
        must(applySetting(look, "bands.push=0.25"));
        QStringList subjects;
        for (const Difference& difference : differences(before, look)) {
            subjects << difference.subject;
            must(difference.revert(look));
        }
        QCOMPARE(subjects,
                 QStringList({"shading › bands: Push", "shading › bands: Limit", "toon › shading: Threshold"}));
        QCOMPARE(shadingOf(look), shadingOf(before));
    }

    void theBrushSaysWhatToShow() {
        Look look = must(findLook("basic"));
        must(groupNodes(look, {"bands", "hull"}));
        VERIFY_CONTAINS(errorOf(paintNodeFor(look, "toon", PaintUse::Shading)), "show Push");
        VERIFY_CONTAINS(errorOf(paintNodeFor(look, "toon", PaintUse::LineWidth)), "show Width scale");
        must(showInput(look, {"bands", "push"}));
        const QString paint = must(paintNodeFor(look, "toon", PaintUse::Shading));
        QCOMPARE(must(expandGroups(look)).sources({"group/bands", "push"}).at(0).node, paint);
    }

    void aLineStyleInAGroupIsPaintedOnceItShowsItsWidth() {
        Look look = must(findLook("basic"));
        must(celsmith::connect(look, {{addNode(look, "line_style", "toon"), "lines"}, {"surface", "lines"}}));
        const QString canvas = look.find(must(groupNodes(look, {"line_style"})))->type->id;
        if (groupOn(look, canvas)->input("width_scale")) {
            must(hideInput(look, canvas, "width_scale"));
        }
        QCOMPARE(errorOf(paintNodeFor(look, "toon", PaintUse::InkWidth)),
                 "toon has its line style in a group; show Width scale on the group");
        must(showInput(look, {"line_style", "width_scale"}));
        const QString paint = must(paintNodeFor(look, "toon", PaintUse::InkWidth));
        QCOMPARE(must(expandGroups(look)).sources({"group/line_style", "width_scale"}).at(0).node, paint);
    }

    void badFilesNameThePlaceAndCause() {
        const Json good = must(parseJson(printLook(withShadingGroup(), {})));
        const auto faultOf = [&](const char* pointer, const Json& value) {
            Json bad = good;
            bad[Json::json_pointer(pointer)] = value;
            return errorOf(parseLook(printJson(bad), {}));
        };
        VERIFY_CONTAINS(faultOf("/groups/shading/inputs/1/range", {1}), "groups.shading.inputs.1.range: expected two");
        VERIFY_CONTAINS(faultOf("/groups/shading/inputs/1/id", "color"), "another has that id");
        VERIFY_CONTAINS(faultOf("/groups/shading/outputs/0/type", "material"), "groups.shading.outputs.0.type");
        VERIFY_CONTAINS(faultOf("/groups/shading/outputs/0/function", "rim"), "\"function\" is unknown");
        VERIFY_CONTAINS(faultOf("/nodes/shading/type", "group:shadng"), "did you mean \"group:shading\"");
        VERIFY_CONTAINS(faultOf("/nodes/bands/in", "group:other"), "the group other needs exactly one");
        VERIFY_CONTAINS(faultOf("/nodes/key/in", "group:shading"), "cannot hold key");
        VERIFY_CONTAINS(faultOf("/nodes/group_inputs/in", "toon"), "nodes.group_inputs.type");
        VERIFY_CONTAINS(faultOf("/nodes/bands/wires/push", "group_inputs.+"), "nodes.bands.wires.push");
    }
};

CELSMITH_TEST(GroupsTest)
#include "groups_test.moc"
