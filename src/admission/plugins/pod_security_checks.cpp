#include "admission/plugins/pod_security_checks.h"

#include <functional>
#include <set>

#include "manifest/variables.h"
#include "support/format.h"
#include "support/text.h"

namespace preroll::admission {
namespace {

template <typename Texts>
std::string inQuotes(const Texts& texts) {
  return '"' + joined({texts.begin(), texts.end()}, "\", \"") + '"';
}

std::string_view plural(std::size_t count) { return count == 1 ? "" : "s"; }

/// Who breaks one control, and with which values.
class Culprits {
 public:
  /// `name` is that of a container or a volume, and empty for the pod.
  void add(std::string_view name, const Field& field, std::string_view value) {
    if (hasVariable(value)) return;
    if (!*this) first_ = field;
    if (name.empty()) hasPod_ = true;
    if (!name.empty() && (names_.empty() || names_.back() != name)) names_.emplace_back(name);
    values_.emplace(value);
  }
  void add(std::string_view name, const Field& field) { add(name, field, field.string()); }

  explicit operator bool() const { return hasPod_ || !names_.empty(); }
  const Field& first() const { return first_; }
  const std::set<std::string>& values() const { return values_; }
  std::string bareValues() const { return joined({values_.begin(), values_.end()}, ", "); }

  /// `pod and containers "a", "b"`.
  std::string who(std::string_view noun = "container") const {
    if (names_.empty()) return "pod";
    return fmt::format("{}{}{} {}", hasPod_ ? "pod and " : "", noun, plural(names_.size()), inQuotes(names_));
  }
  /// `container "a" uses hostPorts`.
  std::string whoUses(std::string_view what, std::string_view noun = "container") const {
    return fmt::format("{} use{} {}{}", who(noun), names_.size() == 1 ? "s" : "", what, plural(values_.size()));
  }

 private:
  bool hasPod_ = false;
  std::vector<std::string> names_;
  std::set<std::string> values_;
  Field first_;
};

/// The names that a control allows, each from some minor version on.
struct Allowed {
  std::string_view name;
  int since = 0;
};

constexpr Allowed safeSysctls[] = {{"kernel.shm_rmid_forced"},
                                   {"net.ipv4.ip_local_port_range"},
                                   {"net.ipv4.tcp_syncookies"},
                                   {"net.ipv4.ping_group_range"},
                                   {"net.ipv4.ip_unprivileged_port_start"},
                                   {"net.ipv4.ip_local_reserved_ports", 27},
                                   {"net.ipv4.tcp_keepalive_time", 29},
                                   {"net.ipv4.tcp_fin_timeout", 29},
                                   {"net.ipv4.tcp_keepalive_intvl", 29},
                                   {"net.ipv4.tcp_keepalive_probes", 29},
                                   {"net.ipv4.tcp_rmem", 32},
                                   {"net.ipv4.tcp_wmem", 32},
                                   {"net.ipv4.tcp_slow_start_after_idle", 37},
                                   {"net.ipv4.tcp_notsent_lowat", 37}};
constexpr Allowed seLinuxTypes[] = {
    {""}, {"container_t"}, {"container_init_t"}, {"container_kvm_t"}, {"container_engine_t", 31}};
constexpr Allowed defaultCapabilities[] = {{"NET_BIND_SERVICE"}, {"AUDIT_WRITE"}, {"CHOWN"},   {"DAC_OVERRIDE"},
                                           {"FOWNER"},           {"FSETID"},      {"KILL"},    {"MKNOD"},
                                           {"SETFCAP"},          {"SETGID"},      {"SETPCAP"}, {"SETUID"},
                                           {"SYS_CHROOT"}};

bool isConfined(const Field& profile) { return isAmong(profile["type"].string(), {"RuntimeDefault", "Localhost"}); }

class Inspection {
 public:
  Inspection(const Object& pod, int minor)
      : spec_(pod["spec"]), annotations_(pod["metadata"]["annotations"]), minor_(minor) {
    holders_.push_back(spec_);
    for (const std::string_view list : {"initContainers", "containers"})
      holders_.insert(holders_.end(), spec_[list].items().begin(), spec_[list].items().end());
  }

  std::vector<Violation> run(bool isRestricted) {
    // Some restricted controls take the place of a baseline one, and leave Windows pods alone.
    const bool isWindows = minor_ >= 25 && spec_["os"]["name"].string() == "windows";
    const bool hasOwnUsers = minor_ >= 35 && spec_["hostUsers"].boolean() == false;
    const auto restricts = [&](int since) { return isRestricted && minor_ >= since; };
    checkAppArmor();
    if (!restricts(22)) checkDefaultCapabilities();
    checkHostNamespaces();
    if (!isRestricted) checkHostPaths();
    checkHostPorts();
    if (minor_ >= 34) checkProbeHosts();
    forbid(containers(), "privileged", "privileged", "securityContext.privileged=true", &Field::isTrue);
    if (isRestricted || !hasOwnUsers) checkProcMount();
    checkSeLinux();
    if (minor_ < 19) checkSeccompAnnotations();
    if (minor_ >= 19 && !isRestricted) checkSeccomp(false);
    checkSysctls();
    forbid(holders_, "windowsOptions", "hostProcess", "securityContext.windowsOptions.hostProcess=true",
           [](const Field& options) { return options["hostProcess"].isTrue(); });
    if (restricts(8) && !isWindows) checkEscalation();
    if (restricts(22) && !isWindows) checkDroppedCapabilities();
    if (isRestricted) checkVolumeTypes();
    if (isRestricted && !hasOwnUsers) checkNonRoot();
    if (restricts(23) && !hasOwnUsers)
      forbid(holders_, "runAsUser", "runAsUser=0", "runAsUser=0",
             [](const Field& user) { return user.integer() == 0; });
    if (restricts(19) && !isWindows) checkSeccomp(true);
    return std::move(violations_);
  }

 private:
  using Holders = std::span<const Field>;

  Holders containers() const { return Holders(holders_).subspan(1); }
  static std::string_view nameOf(const Field& holder) { return holder["name"].string(); }
  bool allows(std::span<const Allowed> names, std::string_view name) const {
    return std::ranges::any_of(names, [&](const Allowed& one) { return one.name == name && minor_ >= one.since; });
  }

  bool add(const Culprits& culprits, std::string reason, std::string detail) {
    if (culprits) violations_.push_back({std::move(reason), std::move(detail), culprits.first()});
    return static_cast<bool>(culprits);
  }

  /// Those whose security context has a setting that is bad.
  template <typename IsBad>
  static Culprits having(Holders holders, std::string_view key, const IsBad& isBad) {
    Culprits culprits;
    for (const Field& holder : holders) {
      const Field context = holder["securityContext"];
      const Field setting = context[key];
      if (!hasVariable(context.string()) && std::invoke(isBad, setting))
        culprits.add(nameOf(holder), setting, setting["type"].string(setting.string()));
    }
    return culprits;
  }

  template <typename IsBad>
  bool forbid(Holders holders, std::string_view key, const char* reason, std::string_view setting, const IsBad& isBad) {
    const Culprits culprits = having(holders, key, isBad);
    return add(culprits, reason, fmt::format("{} must not set {}", culprits.who(), setting));
  }

  /// Each container needs the setting, unless the pod has it for all.
  void require(std::string_view key, const char* reason, std::string_view how) {
    const auto isAbsent = [](const Field& setting) { return !setting; };
    if (!having(Holders(holders_).first(1), key, isAbsent)) return;
    const Culprits culprits = having(containers(), key, isAbsent);
    add(culprits, reason, fmt::format("pod or {} must set securityContext.{}{}", culprits.who(), key, how));
  }

  void checkAppArmor() {
    Culprits culprits =
        having(holders_, "appArmorProfile", [](const Field& profile) { return profile && !isConfined(profile); });
    std::string who = culprits ? culprits.who() : "";
    std::size_t annotated = 0;
    for (const Field annotation : annotations_.members()) {
      const std::string_view value = annotation.string();
      if (!annotation.key().starts_with("container.apparmor.security.beta.kubernetes.io/") ||
          isAmong(value, {"", "runtime/default"}) || value.starts_with("localhost/"))
        continue;
      culprits.add("", annotation, fmt::format("{}={}", annotation.key(), quote(value)));
      ++annotated;
    }
    if (annotated > 0) who += fmt::format("{}annotation{}", who.empty() ? "" : " and ", plural(annotated));
    add(culprits, fmt::format("forbidden AppArmor profile{}", plural(culprits.values().size())),
        fmt::format("{} must not set AppArmor profile type to {}", who, inQuotes(culprits.values())));
  }

  Culprits addingOtherThan(std::span<const Allowed> allowed) const {
    Culprits culprits;
    for (const Field& container : containers()) {
      for (const Field added : container["securityContext"]["capabilities"]["add"].items()) {
        if (!allows(allowed, added.string())) culprits.add(nameOf(container), added);
      }
    }
    return culprits;
  }
  static std::string mustNotAdd(const Culprits& culprits) {
    return fmt::format("{} must not include {} in securityContext.capabilities.add", culprits.who(),
                       inQuotes(culprits.values()));
  }

  void checkDefaultCapabilities() {
    const Culprits adding = addingOtherThan(defaultCapabilities);
    add(adding, "non-default capabilities", mustNotAdd(adding));
  }

  void checkDroppedCapabilities() {
    const Culprits keeping = having(containers(), "capabilities", [](const Field& capabilities) {
      return std::ranges::none_of(capabilities["drop"].items(),
                                  [](const Node& one) { return couldBeEqual(one.text(), "ALL"); });
    });
    const Culprits adding = addingOtherThan(std::span(defaultCapabilities).first(1));
    std::vector<std::string> details;
    if (keeping) details.push_back(keeping.who() + R"( must set securityContext.capabilities.drop=["ALL"])");
    if (adding) details.push_back(mustNotAdd(adding));
    add(keeping ? keeping : adding, "unrestricted capabilities", joined(details, "; "));
  }

  void checkHostNamespaces() {
    Culprits culprits;
    std::vector<std::string> shared;
    for (const std::string_view key : {"hostNetwork", "hostPID", "hostIPC"}) {
      if (spec_[key].isTrue()) culprits.add("", spec_[key], shared.emplace_back(fmt::format("{}=true", key)));
    }
    add(culprits, "host namespaces", joined(shared, ", "));
  }

  template <typename IsBad>
  Culprits volumesOfType(const IsBad& isBad) const {
    Culprits culprits;
    for (const Field volume : spec_["volumes"].items()) {
      for (const Field source : volume.members()) {
        if (isBad(source.key())) culprits.add(nameOf(volume), source, source.key());
      }
    }
    return culprits;
  }

  void checkHostPaths() {
    const Culprits culprits = volumesOfType([](std::string_view type) { return type == "hostPath"; });
    add(culprits, "hostPath volumes", culprits.who("volume"));
  }

  void checkVolumeTypes() {
    const Culprits culprits = volumesOfType([](std::string_view type) {
      return !isAmong(type, {"name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image",
                             "persistentVolumeClaim", "projected", "secret"});
    });
    add(culprits, "restricted volume types",
        culprits.whoUses("restricted volume type", "volume") + ' ' + inQuotes(culprits.values()));
  }

  void checkHostPorts() {
    Culprits culprits;
    for (const Field& container : containers()) {
      for (const Field port : container["ports"].items()) {
        if (const auto number = port["hostPort"].integer(0); number != 0)
          culprits.add(nameOf(container), port["hostPort"], std::to_string(number));
      }
    }
    add(culprits, "hostPort", culprits.whoUses("hostPort") + ' ' + culprits.bareValues());
  }

  void checkProbeHosts() {
    Culprits culprits;
    for (const Field& container : containers()) {
      for (const Field& handler : {container["livenessProbe"], container["readinessProbe"], container["startupProbe"],
                                   container["lifecycle"]["postStart"], container["lifecycle"]["preStop"]}) {
        for (const Field& host : {handler["httpGet"]["host"], handler["tcpSocket"]["host"]}) {
          if (!host.string().empty()) culprits.add(nameOf(container), host);
        }
      }
    }
    add(culprits, "probe or lifecycle host",
        culprits.whoUses("probe or lifecycle host") + ' ' + inQuotes(culprits.values()));
  }

  void checkProcMount() {
    const Culprits culprits =
        having(containers(), "procMount", [](const Field& type) { return type.string("Default") != "Default"; });
    add(culprits, "procMount",
        fmt::format("{} must not set securityContext.procMount to {}", culprits.who(), inQuotes(culprits.values())));
  }

  void checkSeLinux() {
    const auto hasOddType = [&](const Field& options) { return !allows(seLinuxTypes, options["type"].string()); };
    std::vector<std::string> faults;
    if (const Culprits typed = having(holders_, "seLinuxOptions", hasOddType))
      faults.push_back(fmt::format("type{} {}", plural(typed.values().size()), inQuotes(typed.values())));
    for (const std::string_view key : {"user", "role"}) {
      if (having(holders_, "seLinuxOptions", [&](const Field& options) { return options[key]; }))
        faults.push_back(fmt::format("{} may not be set", key));
    }
    const Culprits all = having(holders_, "seLinuxOptions", [&](const Field& options) {
      return hasOddType(options) || options["user"] || options["role"];
    });
    add(all, "seLinuxOptions",
        fmt::format("{} set forbidden securityContext.seLinuxOptions: {}", all.who(), joined(faults, "; ")));
  }

  void checkSeccompAnnotations() {
    Culprits culprits;
    for (const Field& holder : holders_) {
      const std::string key = &holder == holders_.data()
                                  ? "seccomp.security.alpha.kubernetes.io/pod"
                                  : fmt::format("container.seccomp.security.alpha.kubernetes.io/{}", nameOf(holder));
      const Field annotation = annotations_[key];
      const std::string_view value = annotation.string("runtime/default");
      if (!isAmong(value, {"runtime/default", "docker/default"}) && !value.starts_with("localhost/"))
        culprits.add("", annotation, fmt::format("{}={}", key, quote(value)));
    }
    add(culprits, "seccompProfile",
        fmt::format("forbidden annotation{} {}", plural(culprits.values().size()), culprits.bareValues()));
  }

  void checkSeccomp(bool isRequired) {
    const Culprits culprits =
        having(holders_, "seccompProfile", [](const Field& profile) { return profile && !isConfined(profile); });
    const std::string detail = fmt::format("{} must not set securityContext.seccompProfile.type to {}", culprits.who(),
                                           inQuotes(culprits.values()));
    if (!add(culprits, "seccompProfile", detail) && isRequired)
      require("seccompProfile", "seccompProfile", R"(.type to "RuntimeDefault" or "Localhost")");
  }

  void checkSysctls() {
    Culprits culprits;
    for (const Field sysctl : spec_["securityContext"]["sysctls"].items()) {
      if (!allows(safeSysctls, nameOf(sysctl))) culprits.add("", sysctl["name"]);
    }
    add(culprits, "forbidden sysctls", culprits.bareValues());
  }

  void checkEscalation() {
    const Culprits culprits =
        having(containers(), "allowPrivilegeEscalation", [](const Field& flag) { return flag.boolean() != false; });
    add(culprits, "allowPrivilegeEscalation != false",
        culprits.who() + " must set securityContext.allowPrivilegeEscalation=false");
  }

  void checkNonRoot() {
    constexpr const char* reason = "runAsNonRoot != true";
    if (!forbid(holders_, "runAsNonRoot", reason, "securityContext.runAsNonRoot=false",
                [](const Field& flag) { return flag.boolean() == false; }))
      require("runAsNonRoot", reason, "=true");
  }

  Field spec_;
  Field annotations_;
  int minor_;
  std::vector<Field> holders_;  ///< What can have a security context: the pod's spec, and then each container.
  std::vector<Violation> violations_;
};

}  // namespace

std::vector<Violation> violationsOf(const Object& pod, PodSecurityLevel level, int minor) {
  return Inspection(pod, minor).run(level == PodSecurityLevel::restricted);
}

}  // namespace preroll::admission
